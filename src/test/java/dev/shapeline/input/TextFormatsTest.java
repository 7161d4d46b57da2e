package dev.shapeline.input;

import static dev.shapeline.input.Reading.area;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables, WKT and JSON. In the cases, ~ is a line break. */
class TextFormatsTest {
    private final Reading reading = new Reading();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,0~1200.5,0~0,30",
                "\ufeffX;Y\r~0;0\r~1200,5;0\r~0;30\r~;\r~",
                "sep=;~x;y~0;0~1.200,5;0~0;30",
                "Camera 3 export~~y,x~0,0~0,1200.5~30,0~~End",
                "\"x\",\"y\"~\"0\",\"0\"~\"1,200.5\",\"0\"~\"0\",\"30\"",
                "  0   0~  1200,5   0~~  0   30",
                "# x y~0 0~1.2005e3 0~# a note~0 30",
                ",x,y~0,0,0~1,1200.5,0~2,0,30",
                "id\tx\ty~\tpx\tpx~1\t0\t0~2\t1200.5\t0~3\t0\t30",
                "1,0,0~2,1200.5,0~3,0,30",
                "3~0 0 7~1200.5 0 7~0 30 7",
                "no,x,y~-,-,-~1,0,0~2,1200.5,0~3,0,30~Total,1200.5,30",
                "row,col~0,0~0,1200.5~30,0"
            })
    void everySpellingOfATableIsTheSameTriangle(String table) {
        assertThat(reading.one("a.csv", table.replace('~', '\n')).outline()).isEqualTo(Ring.of(0, 0, 1200.5, 0, 0, 30));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv  | 0,0~6O,0~0,30             | line 2: "6O" is not a number
            a.csv  | 1O,0~60,0~0,30            | line 1: "1O" is not a number
            a.csv  | x,y~0,0~60,~0,30          | line 3: a coordinate is missing
            a.csv  | x,y~0,0~oops~0,30         | line 3: expected x and y
            a.csv  | x,y~0,5,0,5~6,5,0,5       | line 2: 4 cells
            a.csv  | 4,5,0,5~6,5,0,5~0,5,3,5   | cannot tell which
            a.csv  | 0;0~1,200;0~0;30          | line 2: "1,200" may be a fraction or thousands
            a.csv  | n/a,0~60,0~0,30~9,9       | line 1: "n/a" is not a number
            a.csv  | id,label,x,y~p,a,0,0~p,b,1,0 | line 3: the label changes
            a.txt  | hello                     | no columns of x and y
            a.wkt  | ~POLYGON((0 0, 1 x, 0 1)) | line 2
            a.wkt  | POLYGON((0 0, 1 0         | not complete
            a.wkt  | POINT(1 2)                | not an outline
            a.json | [[0,0],~[1,0],~[0 1]]     | line 3
            a.json | [[0,0],[1],[0,1]]         | point 2
            a.json | {"exposure":3}            | neither shape records
            a.heic | x                         | unknown type of file
            """)
    void aBadFileIsNamedWithItsCause(String name, String content, String cause) {
        assertThatThrownBy(() -> reading.text(name, content.replace('~', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv  | ring,x,y~0,0,0~0,9,0~0,9,9~0,0,9~1,2,2~1,4,2~1,4,4~1,2,4
            a.txt  | 0 0~9 0~9 9~0 9~0 0~~2 2~4 2~4 4~2 4~2 2
            a.wkt  | SRID=0;polygon z ((0 0 1, 9 0 1, 9 9 1, 0 9 1),~(2 2 1, 4 2 1, 4 4 1, 2 4 1, 2 2 1))
            a.json | [[[[7,7]]],[[[2,2]],[[4,2]],[[4,4]],[[2,4]]],[[[0,0]],[[9,0]],[[9,9]],[[0,9]]]]
            a.json | {"contours":[[[0,0],[9,0],[9,9],[0,9]],[{"x":2,"y":2},{"x":4,"y":2},{"x":4,"y":4},{"x":2,"y":4}]]}
            a.json | [{"points":[[0,0],[9,0],[9,9],[0,9]],~"holes":[[[2,2],[4,2],[4,4],[2,4]]]}]
            a.json | {"annotations":[{"segmentation":[[0,0,9,0,9,9,0,9],[2,2,4,2,4,4,2,4]]}]}
            a.json | {"shapes":[{"points":[[0,0],[9,0],[9,9],[0,9]]},{"label":"hole","shape_type":"rectangle","points":[[2,2],[4,4]]}]}
            """)
    void everyFormatCarriesHoles(String name, String content) {
        assertThat(area(reading.one(name, content.replace('~', '\n')))).isEqualTo(81 - 4);
    }

    @Test
    void columnsNameShapesLabelsAndUnits() {
        String table = "part,label,x (in),y (in)\na,big nut,0,0\n,,2,0\n,,0,2\nb,bolt,0,0\nb,bolt,4,0\nb,bolt,0,1\n";
        assertThat(reading.text("a.csv", table))
                .extracting(Shape::id, Shape::label, Shape::mmPerUnit, Reading::area)
                .containsExactly(tuple("a", "big nut", 25.4, 2.0), tuple("b", "bolt", 25.4, 2.0));
    }

    /** Two squares of side 4, the second at {@code shift}. The format takes the square's number, x, y and the row's. */
    private static String squares(String header, String format, int shift) {
        return header + "\n"
                + IntStream.range(0, 8)
                        .mapToObj(i -> format.formatted(i / 4, (i + 1) / 2 % 2 * 4 + i / 4 * shift, i / 2 % 2 * 4, i))
                        .collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ROI,X,Y               | %d,%d,%d             | 9
            frame,x,y             | %d,%d,%d             | 0
            id,frame,x,y          | a,%d,%d,%d           | 0
            particle,x,y,frame    | %d,%d,%d,7           | 1
            id,File name,x,y      | %4$d,%1$d.png,%2$d,%3$d | 0
            Teil,x,y,Punkt        | T%d,%d,%d,%d         | 9
            Teil,ring,x,y         | T%d,0,%d,%d          | 9
            """)
    void aFurtherColumnTellsShapesApart(String header, String format, int shift) {
        List<Shape> shapes = reading.text("a.csv", squares(header, format, shift));
        assertThat(Reading.summary(shapes)).isEqualTo("16/0 16/0");
        assertThat(shapes).extracting(Shape::id).doesNotHaveDuplicates();
    }

    @Test
    void anUnknownColumnIsRefusedOnlyWhereItMayGroupThePoints() {
        String nested = "kind,x,y~a,0,0~a,9,0~a,9,9~a,0,9~b,2,2~b,4,2~b,4,4~b,2,4".replace('~', '\n');
        assertThatThrownBy(() -> reading.text("a.csv", nested)).hasMessageContaining("the column \"kind\"");
        assertThatThrownBy(() -> reading.text("a.csv", nested.replace("kind", "ROI")))
                .hasMessageContaining("the column \"ROI\"");
        String rings = "ring,kind,x,y~0,a,0,0~0,a,9,0~0,a,9,9~0,a,0,9~1,b,2,2~1,b,4,2~1,b,4,4~2,b,5,5~2,b,7,5~2,b,7,7";
        assertThat(reading.one("a.csv", rings.replace('~', '\n')).holes()).hasSize(2);
        String halves = IntStream.range(0, 40)
                .mapToObj(i -> i / 20 + "," + i % 3 + "," + 9 * Math.cos(i * Math.PI / 20) + ","
                        + 9 * Math.sin(i * Math.PI / 20))
                .collect(Collectors.joining("\n", "side,quality,x,y\n", ""));
        for (String heading : List.of("side", "region", "frame")) {
            assertThat(reading.one("a.csv", halves.replace("side", heading))
                            .outline()
                            .size())
                    .isEqualTo(40);
        }
    }

    @Test
    void aUnitIsReadAfterInAndRefusedWithAFactor() {
        String points = "\n0,0\n9,0\n9,9";
        assertThat(reading.one("a.csv", "x in cm,y in cm" + points).mmPerUnit()).isEqualTo(10);
        assertThatThrownBy(() -> reading.text("a.csv", "x [1/100 mm],y [1/100 mm]" + points))
                .hasMessageContaining("has a factor");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X [\u00b5m];Y [\u00b5m]",
                "x (\u03bcm);y (\u03bcm)",
                "X \u00b5m;Y \u00b5m",
                "x_um;y_um",
                "x (microns);y (microns)",
                "x;y\n\u00b5m;\u00b5m"
            })
    void aUnitIsNeverLost(String header) {
        String table = header + "\n0;0\n90;0\n0;90";
        assertThat(reading.one("a.csv", table).mmPerUnit()).isEqualTo(1e-3);
        if (header.contains("\u00b5")) {
            assertThatThrownBy(() -> reading.bytes("a.csv", table.getBytes(StandardCharsets.ISO_8859_1)))
                    .hasMessageContaining("save the file as UTF-8");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv   | id,label,x,y~\u00e4,H\u00fclse,0,0~a\u0308,Hu\u0308lse,9,0~\u00e4,H\u00fclse\u202f,0,9
            a.jsonl | {"label":" H\u00fclse\u00a0","points":[[0,0],[9,0],[0,9]]}
            a.json  | {"shapes":[{"label":"Hu\u0308lse \\u0000","points":[[0,0],[9,0],[0,9]]}]}
            """)
    void aLabelIsOneHoweverItIsSpelled(String name, String content) {
        assertThat(reading.one(name, content.replace('~', '\n')).label()).isEqualTo("H\u00fclse");
    }

    @Test
    void aLabelThatWasStoredWithSpacesKeepsItsBin() {
        Recipes recipes = new Recipes(Map.of("r", new Recipe(Map.of("nut ", 1, "bolt", 2, "bolt ", 3), 0)), Map.of());
        String stored = Shape.of("a", "bolt ", Reading.ELL).labelOrId();
        assertThat(Stream.of("nut ", "nut", "bolt", stored, "ut").map(label -> recipes.bin("r", label)))
                .containsExactly(1, 1, 2, 3, 0);
    }

    @Test
    void theScaleOfThePhotosIsNotGivenToATaughtDrawing(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.svg"), "<svg><circle r='9'/></svg>");
        Files.writeString(folder.resolve("b.csv"), "0,0\n9,0\n0,9");
        List<String> scales = new ArrayList<>();
        for (boolean teaching : List.of(true, false)) {
            ReadOptions options =
                    new ReadOptions(null, List.of(), PhotoSettings.AUTOMATIC, null, teaching, reading.warnings::add);
            new ShapeInput(options, 0.1, null).each(List.of(folder), shape -> scales.add("" + shape.mmPerUnit()));
        }
        assertThat(scales).containsExactly("null", "0.1", "0.1", "0.1");
    }

    @Test
    void everyPolygonOfAWktFileIsAShape() {
        String text = "MULTIPOLYGON(((0 0,2 0,0 2,0 0)),((5 5,9 5,5 9,5 5)))\n\"LINESTRING (0 0, 6 0, 0 6)\"\n";
        assertThat(reading.text("a.wkt", text)).extracting(Reading::area).containsExactly(2.0, 8.0, 18.0);
    }

    @Test
    void cocoMasksAreTracedAndCrowdsSkipped() {
        List<Shape> shapes = reading.text("a.json", """
                {"images": [{"id": 1, "width": 6, "height": 7}], "categories": [{"id": 2, "name": "nut"}],
                 "annotations": [
                  {"id": 1, "image_id": 1, "category_id": 2, "segmentation": {"size": [7, 6], "counts": [8, 4, 3, 4, 3, 4, 16]}},
                  {"id": 2, "image_id": 1, "category_id": 2, "segmentation": {"size": [7, 6], "counts": "843000="}},
                  {"id": 3, "image_id": 1, "category_id": 2, "iscrowd": 1, "segmentation": [[0, 0, 4, 0, 0, 4]]}]}
                """);
        assertThat(shapes)
                .extracting(Shape::label, Shape::frame, Reading::area)
                .containsExactly(tuple("nut", new ImageSize(6, 7), 6.0), tuple("nut", new ImageSize(6, 7), 6.0));
        assertThat(reading.warnings).singleElement().asString().contains("skipped 1 annotation");
    }

    @Test
    void labelMeCirclesAreReadAndLinesSkipped() {
        Shape disc = reading.one("a.json", """
                {"shapes": [{"label": "disc", "shape_type": "circle", "points": [[50, 50], [56, 58]]},
                            {"label": "mark", "shape_type": "line", "points": [[0, 0], [1, 1]]}]}
                """);
        assertThat(disc.label()).isEqualTo("disc");
        assertThat(area(disc)).isCloseTo(100 * Math.PI, within(0.1));
        assertThat(reading.warnings).singleElement().asString().contains("shape 2");
    }
}
