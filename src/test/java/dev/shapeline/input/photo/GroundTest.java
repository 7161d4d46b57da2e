package dev.shapeline.input.photo;

import static dev.shapeline.testing.PhotoBytes.covered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.testing.FrontLit;
import dev.shapeline.testing.PhotoBytes;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is ground, and what is a part. */
class GroundTest {
    private static final Tracing BY_EDGES = Tracing.by(Tracing.Way.EDGES);

    private static List<Shape> read(byte[] file, Tracing tracing) throws IOException {
        return new PhotoReader(ReadOptions.DEFAULT.withLearned(() -> tracing))
                .read(new InputFile(Path.of("photo"), false, null), file);
    }

    private static byte[] photo(int type, PhotoBytes.Scene scene) {
        return PhotoBytes.encoded(
                PhotoBytes.exposed(new BufferedImage(240, 180, type), scene, Gamma.LINEAR, 255, 0.004), "png");
    }

    private static byte[] grey(PhotoBytes.Scene scene) {
        return photo(BufferedImage.TYPE_BYTE_GRAY, scene);
    }

    private static double washer(int x, int y) {
        return covered(9 - Math.abs(Math.hypot(x - 105, y - 80) - 21));
    }

    private static double radius(Ring ring) {
        return Math.sqrt(Math.abs(ring.signedArea()) / Math.PI);
    }

    private static void assertIsTheWasher(List<Shape> shapes) {
        assertThat(shapes).hasSize(1);
        assertThat(radius(shapes.get(0).outline())).isCloseTo(30, within(0.3));
        assertThat(shapes.get(0).holes()).hasSize(1);
        assertThat(radius(shapes.get(0).holes().get(0))).isCloseTo(12, within(0.3));
    }

    @Property(tries = 10, seed = "27")
    void edgesAreFoundBesideAShadowToAFractionOfAPixel(@ForAll @IntRange(min = 1, max = 1000) int seed)
            throws IOException {
        Shape plate = read(FrontLit.photo(FrontLit.Kind.GOOD, seed), BY_EDGES.withStep(0.3))
                .get(0);
        Ring outline = plate.outline();
        assertThat(IntStream.range(0, outline.size())
                        .mapToDouble(i -> Math.abs(FrontLit.depth(seed, outline.x(i), outline.y(i))))
                        .average()
                        .orElseThrow())
                .isLessThan(0.15);
        assertThat(plate.holes()).anySatisfy(hole -> assertThat(radius(hole)).isCloseTo(FrontLit.BORE, within(0.3)));
    }

    @ParameterizedTest
    @EnumSource(Tracing.Way.class)
    void everyWayKeepsABoreAndAThinBurr(Tracing.Way way) throws IOException {
        List<Shape> shapes = read(
                grey((x, y, channel) -> 0.8
                        - 0.6
                                * Math.max(
                                        washer(x, y),
                                        covered(Math.min(1.5 - Math.abs(y - 80), 7 - Math.abs(x - 135))))),
                Tracing.by(way));
        assertThat(shapes).hasSize(1);
        assertThat(shapes.get(0).holes()).hasSize(1);
        Ring outline = shapes.get(0).outline();
        assertThat(IntStream.range(0, outline.size())
                        .mapToDouble(outline::x)
                        .max()
                        .orElseThrow())
                .isGreaterThan(140);
    }

    @ParameterizedTest
    @EnumSource(names = "BROKEN_EDGES", mode = EnumSource.Mode.EXCLUDE)
    void aCrackOfTwoPixelsStaysOpen(Tracing.Way way) throws IOException {
        List<Shape> shapes = read(
                grey((x, y, channel) -> 0.8
                        - 0.6
                                * covered(50 - Math.hypot(x - 120, y - 90))
                                * (1 - covered(Math.min(1 - Math.abs(y - 90 - 0.3 * (x - 145)), x - 145)))),
                Tracing.by(way).withStep(0.3));
        assertThat(shapes).hasSize(1);
        Ring outline = shapes.get(0).outline();
        assertThat(IntStream.range(0, outline.size())
                        .mapToDouble(i -> Math.hypot(outline.x(i) - 120, outline.y(i) - 90))
                        .min()
                        .orElseThrow())
                .isLessThan(33);
    }

    @Test
    void aSmallHoleInShadowIsAHole() throws IOException {
        List<Shape> shapes = read(
                grey((x, y, channel) -> 0.8
                        - 0.6 * covered(50 - Math.hypot(x - 120, y - 90))
                        + 0.22 * covered(3 - Math.hypot(x - 130, y - 90))),
                BY_EDGES);
        assertThat(shapes.get(0).holes()).hasSize(1);
    }

    @Test
    void aClippedPartIsStillClippedWhenTracedByEdges() throws IOException {
        List<Shape> shapes = read(grey((x, y, channel) -> 0.8 - 0.6 * washer(x + 85, y)), BY_EDGES);
        assertThat(shapes).hasSize(1);
        assertThatThrownBy(() -> Silhouette.of(shapes.get(0))).hasMessageContaining("clipped");
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 100, 135})
    void aLitFieldIsTheGround(int radius) throws IOException {
        assertIsTheWasher(read(
                grey((x, y, channel) ->
                        0.05 + 0.8 * covered(radius - Math.hypot(x - 120, y - 90)) * (1 - washer(x, y))),
                Tracing.PLAIN));
    }

    @Test
    void aLargeBrightWasherIsNoField() throws IOException {
        List<Shape> shapes = read(
                grey((x, y, channel) -> 0.05 + 0.8 * covered(25 - Math.abs(Math.hypot(x - 120, y - 90) - 55))),
                Tracing.PLAIN);
        assertThat(shapes).hasSize(1);
        assertThat(radius(shapes.get(0).outline())).isCloseTo(80, within(0.3));
    }

    @Test
    void aStainedBeltIsEmpty() throws IOException {
        List<Shape> shapes = read(
                grey((x, y, channel) -> 0.3 + 0.06 * covered((30 - Math.hypot(x - 100, y - 90)) / 8)), Tracing.PLAIN);
        assertThat(shapes)
                .singleElement()
                .satisfies(shape -> assertThat(shape.outline().size()).isZero());
    }

    @Test
    void aRawBayerFrameIsReadAsBrightness() throws IOException {
        assertIsTheWasher(read(
                grey((x, y, channel) -> 0.05 + ((x + y) % 2 == 1 ? 0.8 : 0.15) * (1 - washer(x, y))), Tracing.PLAIN));
    }

    @Test
    void aTransparentMarginIsNoPart() throws IOException {
        assertIsTheWasher(read(
                photo(
                        BufferedImage.TYPE_4BYTE_ABGR,
                        (x, y, channel) -> Math.min(Math.min(x, 239 - x), Math.min(y, 179 - y)) < 10
                                ? 0
                                : channel == 3 ? 1 : 0.8 - 0.7 * washer(x, y)),
                Tracing.PLAIN));
    }
}
