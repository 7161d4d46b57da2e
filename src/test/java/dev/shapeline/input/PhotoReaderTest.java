package dev.shapeline.input;

import static dev.shapeline.input.Reading.area;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.testing.PhotoBytes;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhotoReaderTest {
    private final Reading reading = new Reading();

    /** A plate with a hole and a pinhole, and a speck of dust. */
    private static boolean onPlate(int x, int y) {
        boolean hole = (x >= 40 && x < 50 && y >= 30 && y < 40) || (x == 70 && y == 50);
        return (x >= 30 && x <= 90 && y >= 20 && y <= 60 && !hole) || Math.hypot(x - 130, y - 90) < 3;
    }

    /** {@code samples} gives the last band: grey, the palette's index, or alpha. */
    static byte[] image(String format, int type, IntBinaryOperator samples) throws IOException {
        BufferedImage image = new BufferedImage(160, 120, type);
        for (int y = 0; y < 120; y++) {
            for (int x = 0; x < 160; x++) {
                image.getRaster().setSample(x, y, image.getRaster().getNumBands() - 1, samples.applyAsInt(x, y));
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, format, file)).isTrue();
        return file.toByteArray();
    }

    static byte[] plate(String format) throws IOException {
        return image(format, BufferedImage.TYPE_BYTE_GRAY, (x, y) -> onPlate(x, y) ? 20 : 230);
    }

    private static void assertPlate(List<Shape> shapes) {
        Shape plate = Reading.only(shapes);
        assertThat(plate.frame()).isEqualTo(new ImageSize(160, 120));
        assertThat(plate.holes()).hasSize(1);
        // A mask is traced through its edge pixels' centres, and a photo on the edge itself.
        double expected = PixelGrid.PIXEL_CENTRES.equals(plate.grid()) ? 60 * 40 - (11 * 11 - 2) : 61 * 41 - 10 * 10;
        assertThat(area(plate)).isCloseTo(expected, within(8.0));
        assertThat(plate.outline().centroid().distance(new Point(60, 40))).isLessThan(0.1);
    }

    /** Types: 2 is ARGB, 5 colour, 10 grey, 11 grey of 16 bits, 12 one bit, 13 a palette. */
    @ParameterizedTest
    @CsvSource({
        "png,10,20,230", "png,10,230,20", "png,10,1,0", "png,11,1,0", "png,11,300,4000", "png,12,1,0", "png,13,7,0",
        "png,2,255,0", "png,5,200,10", "jpg,10,20,230", "jpg,10,230,20", "bmp,10,20,230", "bmp,12,0,1", "tif,11,900,9",
        "gif,13,7,0", "pnm,10,20,230"
    })
    void everyKindOfImageGivesThePlate(String format, int type, int part, int ground) throws IOException {
        assertPlate(reading.bytes("a." + format, image(format, type, (x, y) -> onPlate(x, y) ? part : ground)));
    }

    @Test
    void aPgmMaskMayHaveAMaximumOfOne() {
        StringBuilder file = new StringBuilder("P2\n# mask\n160 120\n1\n");
        for (int i = 0; i < 160 * 120; i++) {
            file.append(onPlate(i % 160, i / 160) ? "1\n" : "0\n");
        }
        assertPlate(reading.text("a.pgm", file.toString()));
    }

    @Test
    void noiseAndASlopeOfLightDoNotMoveTheEdge() throws IOException {
        Random random = new Random(3);
        IntBinaryOperator scene = (x, y) -> (int) ((onPlate(x, y) ? 0.2 : 1) * (70 + x) + 2 * random.nextGaussian());
        assertPlate(reading.bytes("a.png", image("png", BufferedImage.TYPE_BYTE_GRAY, scene)));
    }

    @Test
    void aBackgroundCancelsAnyLightEvenAtAnotherExposure(@TempDir Path folder) throws IOException {
        IntBinaryOperator stripes = (x, y) -> x / 16 % 2 == 0 ? 240 : 90;
        reading.background =
                Files.write(folder.resolve("empty.png"), image("png", BufferedImage.TYPE_BYTE_GRAY, stripes));
        Random random = new Random(4);
        IntBinaryOperator scene =
                (x, y) -> (int) ((onPlate(x, y) ? 0.2 : 0.8) * stripes.applyAsInt(x, y)) + random.nextInt(3);
        assertPlate(reading.bytes("a.png", image("png", BufferedImage.TYPE_BYTE_GRAY, scene)));
    }

    @Test
    void everyClassOfAMaskIsAPartAndOneAtTheEdgeIsClipped() throws IOException {
        IntBinaryOperator classes = (x, y) -> onPlate(x, y) ? 1 : x < 20 && y > 80 && y < 110 ? 200 : 0;
        List<Shape> shapes = reading.bytes("a.png", image("png", BufferedImage.TYPE_BYTE_GRAY, classes));
        assertThat(shapes).hasSize(2);
        assertPlate(shapes.subList(0, 1));
        assertThatThrownBy(() -> Silhouette.of(shapes.get(1))).hasMessageContaining("edge");
    }

    @Test
    void anEmptySceneGivesAnEmptyShape() throws IOException {
        Random random = new Random(5);
        byte[] noise = image("png", BufferedImage.TYPE_BYTE_GRAY, (x, y) -> 200 + random.nextInt(20));
        assertThat(Reading.only(reading.bytes("a.png", noise)).outline().size()).isZero();
        assertThat(reading.warnings).singleElement().asString().contains("no part");
    }

    @Test
    void exifTurnsThePhotoUpright() throws IOException {
        byte[] jpeg = plate("jpg");
        ByteArrayOutputStream turned = new ByteArrayOutputStream();
        turned.write(jpeg, 0, 2);
        turned.writeBytes(HexFormat.of()
                .parseHex("ffe10022457869660000" + "4d4d002a00000008" + "0001011200030000000100060000" + "00000000"));
        turned.write(jpeg, 2, jpeg.length - 2);
        Shape plate = Reading.only(reading.bytes("a.jpg", turned.toByteArray()));
        assertThat(plate.outline().centroid().distance(new Point(119 - 40, 60))).isLessThan(0.1);
    }

    @Test
    void aPngIsTurnedToo() throws IOException {
        Shape plate = Reading.only(
                reading.bytes("a.png", PhotoBytes.withChunk(plate("png"), "eXIf", PhotoBytes.exif(6, 0, false))));
        assertThat(plate.outline().centroid().distance(new Point(119 - 40, 60))).isLessThan(0.1);
    }

    @Test
    void hugeAndTruncatedImagesAreRefused() throws IOException {
        assertThatThrownBy(() -> reading.bytes("a.pgm", "P5 90000 90000 255 abc".getBytes(StandardCharsets.US_ASCII)))
                .hasMessageContaining("90000 x 90000");
        for (String format : List.of("png", "jpg", "bmp")) {
            byte[] whole = plate(format);
            assertThatThrownBy(() -> reading.bytes("a." + format, Arrays.copyOf(whole, whole.length * 3 / 4)))
                    .hasMessageFindingMatch("cut short|damaged");
        }
    }
}
