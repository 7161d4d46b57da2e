package dev.shapeline.input;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.Jts;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Envelope;

/** YOLO labels, COCO results, LabelMe masks and GeoJSON. */
class AnnotationsTest {
    private static final String TRIANGLE = "1 0.1 0.1 0.7 0.1 0.1 0.6";
    private static final Ring IN_PIXELS = Ring.of(20, 10, 140, 10, 20, 60);

    private final Reading reading = new Reading();

    @TempDir
    Path folder;

    private Path file(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return file;
    }

    private void image(String name) throws IOException {
        ImageIO.write(
                new BufferedImage(200, 100, BufferedImage.TYPE_BYTE_GRAY),
                "png",
                file(name).toFile());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
images/a.png       | labels/a.txt       | data.yaml          | names: [bolt, nut]
images/train/a.PNG | labels/train/a.txt | data.yaml          | names:~  0: bolt~  1: nut
train/images/a.png | train/labels/a.txt | dataset.yaml       | nc: 2~names:~- bolt~- 'nut'
a.png              | a.txt              | classes.txt        | bolt~nut~
""")
    void aYoloDataSetGivesSizesAndNames(String image, String labels, String namesFile, String names)
            throws IOException {
        image(image);
        image(image.replace("a.", "empty."));
        Files.writeString(file(labels), TRIANGLE + "\r\n\r\n" + TRIANGLE + " 0.93 \r\n");
        Files.writeString(file(labels.replace("a.", "empty.")), "");
        Files.writeString(file(namesFile), names.replace('~', '\n'));
        reading.imageSize = new ImageSize(9, 9);
        for (Path path : List.of(folder, file(labels))) {
            assertThat(reading.path(path))
                    .extracting(Shape::label, Shape::outline, Shape::frame)
                    .hasSize(2)
                    .containsOnly(tuple("nut", IN_PIXELS, new ImageSize(200, 100)));
        }
        reading.assertWarned("");
    }

    @Test
    void yoloWithoutItsImageNeedsTheFlag() throws IOException {
        Path labels = Files.writeString(file("set/labels/a.txt"), "0 0.5 0.5 0.2 0.2\n" + TRIANGLE);
        assertThatThrownBy(() -> reading.path(labels)).hasMessageContaining("--image-size");
        reading.imageSize = new ImageSize(200, 100);
        reading.teaching = true;
        assertThat(reading.path(labels))
                .extracting(Shape::label, Shape::outline)
                .containsExactly(tuple("1", IN_PIXELS));
        reading.assertWarned("bare boxes");
        reading.assertWarned("their numbers are the labels");
        Files.writeString(file("set/classes.txt"), "bolt");
        assertThatThrownBy(() -> reading.path(labels)).hasMessageContaining("line 2: the class 1 has no name");
    }

    @Test
    void aYoloPartOnTheLastPixelIsClipped() {
        reading.imageSize = new ImageSize(300, 300);
        Shape shape = reading.one("a.txt", "0 0.1 0.1 0.996666 0.1 0.1 0.6");
        assertThatThrownBy(() -> Silhouette.of(shape)).hasMessageContaining("clipped");
    }

    @Test
    void cocoResultsAreFramedByTheirMasksOrTheFlag() {
        reading.imageSize = new ImageSize(50, 60);
        assertThat(reading.text("a.json", """
[{"image_id": 1, "category_id": 2, "score": 0.9, "segmentation": {"size": [7, 6], "counts": "843000="}},
 {"image_id": 2, "category_id": 3, "score": 0.8, "segmentation": [[1, 1, 5, 1, 1, 5]]}]
"""))
                .extracting(Shape::label, Shape::frame, Reading::area)
                .containsExactly(tuple("2", new ImageSize(6, 7), 6.0), tuple("3", new ImageSize(50, 60), 8.0));
    }

    @ParameterizedTest
    @CsvSource({"605, 800, 600, ''", "728, 600, 800, swapped", "900, 800, 600, outside the stated size"})
    void aPolygonOutsideItsImageIsTold(int bottom, int width, int height, String warning) {
        String coco = """
{"images": [{"id": 1, "width": 800, "height": 600}], "annotations": [
 {"image_id": 1, "segmentation": [[9, 9, 50, 9, 9, 50]]}, {"image_id": 1, "segmentation": [[9, 9, 50, 9, 9, %d]]}]}
""".formatted(bottom);
        assertThat(reading.text("a.json", coco)).extracting(Shape::frame).containsOnly(new ImageSize(width, height));
        reading.assertWarned(warning);
        String labelMe =
                "{\"imageWidth\": 800, \"imageHeight\": 600, \"shapes\": [{\"points\": [[9, 9], [50, 9], [9, %d]]}]}"
                        .formatted(bottom);
        assertThat(reading.one("a.json", labelMe).frame()).isEqualTo(new ImageSize(width, height));
    }

    @Test
    void aLabelMeMaskLiesAtItsBoxAndKeepsItsHoles() throws IOException {
        assertThat(reading.text("a.json", labelMeMask()))
                .extracting(
                        Shape::label,
                        shape -> Jts.box(shape.outline()),
                        shape -> shape.holes().size())
                .containsExactly(tuple("frame", new Envelope(20, 49, 10, 29), 1));
    }

    /** A mask that fills its box but for a window. */
    static String labelMeMask() {
        BufferedImage mask = new BufferedImage(30, 20, BufferedImage.TYPE_BYTE_GRAY);
        for (int i = 0; i < 600; i++) {
            mask.getRaster()
                    .setSample(i % 30, i / 30, 0, Math.abs(i % 30 - 15) < 4 && Math.abs(i / 30 - 10) < 4 ? 0 : 1);
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            ImageIO.write(mask, "png", png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return """
{"shapes": [{"label": "frame", "shape_type": "mask", "points": [[20.0, 10.0], [49.0, 29.0]], "mask": "%s"}]}
""".formatted(Base64.getEncoder().encodeToString(png.toByteArray()));
    }

    @Test
    void geoJsonGivesItsPolygonsAndTheirLabels() {
        assertThat(reading.text("a.geojson", """
{"type": "FeatureCollection", "features": [
 {"type": "Feature", "properties": {"name": "7", "classification": {"name": "plate"}}, "geometry": {"type": "MultiPolygon",
  "coordinates": [[[[0,0,5],[9,0,5],[9,9,5],[0,9,5],[0,0,5]], [[2,2],[4,2],[4,4],[2,4],[2,2]]], [[[0,0],[2,0],[0,2],[0,0]]]]}},
 {"type": "Feature", "properties": null, "geometry": null},
 {"type": "Feature", "properties": {"label": "wedge"}, "geometry": {"type": "GeometryCollection", "geometries": [
  {"type": "LineString", "coordinates": [[0,0],[4,0],[0,4],[0,0]]}, {"type": "LineString", "coordinates": [[0,0],[4,0],[0,4]]}]}}]}
"""))
                .extracting(Shape::label, Reading::area)
                .containsExactly(tuple("plate", 77.0), tuple("plate", 2.0), tuple("wedge", 8.0));
        reading.assertWarned("skipped 2");
    }

    @Test
    void degreesOfAMapAreTold() {
        Shape field =
                reading.one("a.json", "{\"type\": \"Polygon\", \"coordinates\": [[[8,50],[8.1,50],[8,50.1],[8,50]]]}");
        assertThat(field.outline()).isEqualTo(Ring.of(8, 50, 8.1, 50, 8, 50.1));
        reading.assertWarned("longitude");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
a.txt     | 0 0.5 0.5 0.2 0.2                                  | boxes, which are not outlines
a.txt     | 0 0.1 0.1 0.7 0.1 0.1 0.6~0 0.1 0.1 70 0.1 0.1 0.6 | line 2: "70" is not a share
a.txt     | 0 0.1 0.1 0.7 0.1 0.1 0.6~0 0.1                    | line 2: expected a class
a.json    | [{"image_id":1,"bbox":[1,1,5,5]}]                  | no annotation has the segmentation
a.json    | {"shapes":[{"shape_type":"mask","points":[]}]}     | shape 1: a mask needs
a.geojson | {"type":"Point","coordinates":[1,2]}               | no polygon
a.geojson | {"type":"Polygon","coordinates":[[1,2]]}           | expected [x, y]
""")
    void aBadFileIsNamedWithItsCause(String name, String content, String cause) {
        assertThatThrownBy(() -> reading.text(name, content.replace('~', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, cause);
    }
}
