package dev.shapeline.input.photo;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TracingTest {
    private static final InputFile SOURCE = new InputFile(Path.of("photo"), false, null);
    private static final Point CENTRE = new Point(70.3, 60.6);

    private final List<String> warnings = new ArrayList<>();

    private List<Shape> read(byte[] file, PhotoSettings settings) throws IOException {
        return new PhotoReader(new ReadOptions(null, List.of(), settings, null, true, warnings::add))
                .read(SOURCE, file);
    }

    private List<Shape> read(byte[] file) throws IOException {
        return read(file, PhotoSettings.AUTOMATIC);
    }

    private static byte[] encoded(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, format, file)).isTrue();
        return file.toByteArray();
    }

    private static byte[] png(IntBinaryOperator rgb) throws IOException {
        BufferedImage image = new BufferedImage(200, 120, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < 200 * 120; i++) {
            image.setRGB(i % 200, i / 200, rgb.applyAsInt(i % 200, i / 200));
        }
        return encoded(image, "png");
    }

    private static int grey(double level) {
        return (int) Math.round(Math.max(0, Math.min(255, level))) * 0x010101;
    }

    /** How much of a pixel a washer of radii 45 and 20 covers, with an edge like a Gaussian's of that sigma. */
    private static double washer(int x, int y, double sigma) {
        double radius = CENTRE.distance(new Point(x, y));
        return 1 / (1 + Math.exp(-1.7 * Math.min(45 - radius, radius - 20) / sigma));
    }

    private static double radius(Ring ring) {
        return Math.sqrt(Math.abs(ring.signedArea()) / Math.PI);
    }

    private static void assertWasher(Shape shape, double slack) {
        assertThat(shape.grid()).isEqualTo(new PixelGrid(1, 0));
        assertThat(radius(shape.outline())).isCloseTo(45, within(slack));
        assertThat(shape.holes()).hasSize(1);
        assertThat(radius(shape.holes().get(0))).isCloseTo(20, within(slack));
        assertThat(shape.outline().centroid().distance(CENTRE)).isLessThan(slack);
    }

    @Property(tries = 25, seed = "1")
    void neitherLightNorFocusMovesAnEdge(
            @ForAll @DoubleRange(min = 90, max = 250) double light,
            @ForAll @DoubleRange(min = 0.5, max = 2.5) double sigma,
            @ForAll boolean backlit)
            throws IOException {
        Random random = new Random(1);
        List<Shape> shapes = read(png((x, y) -> grey(20
                + (light - 20) * (backlit ? 1 - washer(x, y, sigma) : washer(x, y, sigma))
                + 1.5 * random.nextGaussian())));
        assertThat(shapes).hasSize(1);
        assertWasher(shapes.get(0), 0.08);
    }

    @Property(tries = 25, seed = "2")
    void aThinPinKeepsItsWidthAllAlongInAnyDirection(@ForAll @DoubleRange(max = 3.14) double angle) throws IOException {
        Random random = new Random(1);
        Similarity toPin = Similarity.of(1, Math.toDegrees(angle), CENTRE.x(), CENTRE.y(), false)
                .inverse();
        List<Shape> shapes = read(png((x, y) -> {
            double inside = Math.min(50 - Math.abs(toPin.x(x, y)), 2 - Math.abs(toPin.y(x, y)));
            return grey(220 - 200 / (1 + Math.exp(-1.7 * inside / 0.6)) + 1.5 * random.nextGaussian());
        }));
        assertThat(shapes).hasSize(1);
        Ring pin = shapes.get(0).outline().moved(toPin);
        assertThat(IntStream.range(0, pin.size())
                        .filter(i -> Math.abs(pin.x(i)) < 46)
                        .mapToObj(i -> Math.abs(pin.y(i))))
                .hasSizeGreaterThan(150)
                .allSatisfy(half -> assertThat(half).isCloseTo(2, within(0.12)));
    }

    @Test
    void aPaleAndADarkPartAreBothTracedAtTheirOwnEdges() throws IOException {
        List<Shape> shapes =
                read(png((x, y) -> grey(x > 140 && x < 190 && y > 20 && y < 100 ? 10 : 220 - 90 * washer(x, y, 1.5))));
        assertThat(shapes).hasSize(2);
        assertWasher(shapes.get(0), 0.08);
    }

    @Test
    void anEntryTracedThroughPixelCentresStillMatches() throws IOException {
        byte[] photo = png((x, y) -> grey(220 - 200 * washer(x, y, 1)));
        Shape old = read(png((x, y) -> washer(x, y, 1) > 0.5 ? 0 : 0xffffff))
                .get(0)
                .withGrid(null)
                .withTeaching(Teaching.NONE.withTolerance(0.4));
        Pipeline empty = new Pipeline(MatchSettings.of(Map.of()));
        Pipeline taught = empty.with(new Gallery(List.of(empty.teach(old)), null));
        assertThat(taught.decide(read(photo).get(0)).verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void aThresholdSetsTheLevel() throws IOException {
        byte[] photo = png((x, y) -> grey(220 - 200 * washer(x, y, 1.7)));
        assertWasher(
                read(photo, new PhotoSettings(120.0, null, false, false, null, null, null, null))
                        .get(0),
                0.05);
        assertThat(radius(read(photo, new PhotoSettings(170.0, null, false, false, null, null, null, null))
                        .get(0)
                        .outline()))
                .isCloseTo(45 + Math.log(3), within(0.1));
    }

    @Test
    void aRegionOfInterestHidesTheRestAndClipsWhatItCuts() throws IOException {
        byte[] photo = png((x, y) -> grey(x > 150 ? 0 : 220 - 200 * washer(x, y, 1)));
        List<Shape> inside = read(
                photo,
                new PhotoSettings(null, new PhotoSettings.Roi(10, 5, 130, 110), false, false, null, null, null, null));
        assertThat(inside).hasSize(1);
        assertWasher(inside.get(0), 0.05);
        Shape cut = read(
                        photo,
                        new PhotoSettings(
                                null, new PhotoSettings.Roi(28, 5, 110, 110), false, false, null, null, null, null))
                .get(0);
        assertThatThrownBy(() -> Silhouette.of(cut)).hasMessageContaining("clipped");
    }

    @Test
    void ignoredHolesTakeWhatLiesInThemAlong() throws IOException {
        byte[] photo = png((x, y) -> grey(CENTRE.distance(new Point(x, y)) < 10 ? 20 : 220 - 200 * washer(x, y, 1)));
        assertThat(read(photo)).hasSize(2);
        assertThat(read(photo, new PhotoSettings(null, null, true, false, null, null, null, null)))
                .singleElement()
                .satisfies(coin -> assertThat(coin.holes()).isEmpty());
    }

    /** Red and green of the same brightness. */
    private static int redOnGreen(int x, int y, double light) {
        double share = washer(x, y, 1);
        return (int) Math.round(light * (60 + 170 * share)) << 16
                | (int) Math.round(light * (150 - 86.6 * share)) << 8
                | (int) (light * 60);
    }

    @Test
    void aPartThatDiffersOnlyInColourIsFoundBesideADarkOne() throws IOException {
        List<Shape> shapes =
                read(png((x, y) -> x > 140 && x < 190 && y > 20 && y < 100 ? 0x101010 : redOnGreen(x, y, 1)));
        assertThat(shapes).hasSize(2);
        assertWasher(shapes.get(0), 0.1);
    }

    @Test
    void byColourAShadowIsNoPart() throws IOException {
        byte[] photo = png((x, y) -> redOnGreen(x, y, x > 140 && x < 190 && y > 20 && y < 100 ? 0.5 : 1));
        List<Shape> shapes = read(photo, new PhotoSettings(null, null, false, true, null, null, null, null));
        assertThat(shapes).hasSize(1);
        assertWasher(shapes.get(0), 0.1);
    }

    @ParameterizedTest
    @CsvSource({"0x010101, 0x020202", "0xff0000, 0x008200"})
    void touchingRegionsOfAMaskStayApart(String one, String other) throws IOException {
        List<Shape> shapes = read(png((x, y) -> x == 5 && y == 5
                ? 0x030303
                : y < 20 || y > 80 || x < 20 || x > 140 ? 0 : Integer.decode(x < 60 ? one : other)));
        assertThat(shapes)
                .extracting(shape -> Math.abs(shape.outline().signedArea()))
                .containsExactly(39.0 * 60, 80.0 * 60);
        assertThat(warnings).singleElement().asString().contains("separate parts");
    }

    @ParameterizedTest
    @ValueSource(floats = {1, 255, 4095})
    void floatsMayRunToAnyScale(float full) throws IOException {
        ComponentColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY), false, false, Transparency.OPAQUE, DataBuffer.TYPE_FLOAT);
        WritableRaster raster = model.createCompatibleWritableRaster(200, 120);
        for (int i = 0; i < 200 * 120; i++) {
            raster.setSample(i % 200, i / 200, 0, full * (0.9 - 0.8 * washer(i % 200, i / 200, 1)));
        }
        // The last writer is Java's own, which writes floats.
        List<ImageWriter> writers = new ArrayList<>();
        ImageIO.getImageWritersByFormatName("tiff").forEachRemaining(writers::add);
        ImageWriter writer = writers.get(writers.size() - 1);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file)) {
            writer.setOutput(out);
            writer.write(new BufferedImage(model, raster, false, null));
        }
        assertWasher(read(file.toByteArray()).get(0), 0.05);
    }

    @Test
    void webPIsDecoded() throws IOException {
        try (InputStream in = requireNonNull(getClass().getResourceAsStream("/photos/bracket.webp"))) {
            assertThat(read(in.readAllBytes())).singleElement().satisfies(bracket -> {
                assertThat(Math.abs(bracket.outline().signedArea())).isCloseTo(26_600, within(300.0));
                assertThat(bracket.holes()).hasSize(2);
            });
        }
    }
}
