package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OpticsTest {
    private static final List<Shape> DRAWINGS = Catalogue.parts(6, 1).stream()
            .map(part -> part.withTeaching(Teaching.NONE.withTolerance(0.2)))
            .toList();
    private static final Pipeline EMPTY = new Pipeline(MatchSettings.of(Profile.PARTS));
    private static final Pipeline PIPELINE =
            EMPTY.with(new Gallery(DRAWINGS.stream().map(EMPTY::teach).toList(), null));

    @Test
    void namesPixelsThatAreNotSquare() {
        assertThat(diagnose(point -> new Point(point.x(), 1.08 * point.y()), false))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.size()).isCloseTo(0.08, within(0.005));
                    assertThat(finding.message()).contains("along y", "calibrate --disc");
                });
    }

    @Test
    void findsAStretchThatTheEntriesShare() {
        SimulatedCamera camera = new SimulatedCamera(5);
        Shape drawing = DRAWINGS.get(0);
        List<Shape> views = IntStream.range(0, 7)
                .mapToObj(i -> drawing.moved(Similarity.of(12, 50 * i, 0, 0, i % 3 == 0)))
                .map(laid -> camera.shoot(
                        laid.withRings(
                                laid.outline().mapped(point -> new Point(1.2 * point.x(), point.y())), List.of()),
                        Similarity.IDENTITY))
                .toList();
        Pipeline pipeline = EMPTY.with(new Gallery(List.of(EMPTY.teach(views.get(1))), null));
        Score score = new Score();
        views.forEach(view -> score.add(new Taught(pipeline.gallery()).observe(pipeline, view, drawing.labelOrId())));

        assertThat(score.optics()).singleElement().satisfies(finding -> {
            assertThat(finding.size()).isCloseTo(0.2, within(0.02));
            assertThat(finding.message()).contains("along x");
        });
    }

    @Test
    void givesTheFactorForAWrongScale() {
        assertThat(diagnose(point -> new Point(1.03 * point.x(), 1.03 * point.y()), true))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.size()).isCloseTo(0.03, within(0.002));
                    assertThat(finding.message()).contains("too large", "Multiply mmPerUnit by 0.97");
                });
    }

    @Test
    void givesNoFactorForEntriesInPixels() {
        assertThat(inPixels(Tracing.PLAIN, 6, (i, plate) -> plate.moved(Similarity.of(1.03, 60 * i, 500, 500, false))))
                .singleElement()
                .satisfies(finding -> assertThat(finding.message())
                        .contains("too large", "in pixels", "--replace")
                        .doesNotContain("mmPerUnit"));
    }

    @Test
    void centredCropsSayNothingOfTheLens() {
        IntFunction<List<Optics.Finding>> spreadBy = step -> inPixels(
                Tracing.PLAIN,
                21,
                (i, plate) -> plate.moved(
                        Similarity.of(1 + 0.0004 * (i - 10) * (i - 10), 50 * i, 500 + step * (i - 10), 500, false)));
        assertThat(spreadBy.apply(30)).extracting(Optics.Finding::pattern).contains(Optics.Pattern.LENS);
        assertThat(spreadBy.apply(1))
                .extracting(Optics.Finding::pattern)
                .doesNotContain(Optics.Pattern.LENS, Optics.Pattern.TILT);
    }

    @Test
    void namesTheTracingOnlyWherePhotosAreLitFromTheFront() {
        BiFunction<Integer, Shape, Shape> halfGlint = (i, plate) -> plate.withRings(
                        plate.outline(), i % 2 == 0 ? List.of(Ring.of(0, 0, 20, 0, 20, 8, 0, 8)) : List.of())
                .moved(Similarity.of(1, 40 * i, 500, 500, false));
        assertThat(inPixels(Tracing.PLAIN, 8, halfGlint)).isEmpty();
        assertThat(inPixels(Tracing.by(Tracing.Way.EDGES).withStep(0.4), 8, halfGlint))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.size()).isEqualTo(0.5);
                    assertThat(finding.message()).contains("(edges)", "4 for holes", "--report");
                });
    }

    /** Parts made from a plate about the origin, which is taught in pixels. The image is 1000 pixels square. */
    private static List<Optics.Finding> inPixels(Tracing tracing, int count, BiFunction<Integer, Shape, Shape> part) {
        Shape plate = Shape.of("plate", "plate", Ring.of(-100, -50, 100, -50, 100, 20, 60, 50, -100, 50))
                .withGrid(new PixelGrid(1, 0));
        Pipeline pipeline = EMPTY.with(new Gallery(
                List.of(EMPTY.teach(
                        plate.withTeaching(Teaching.NONE.withTolerance(1.5).withTracing(tracing)))),
                null));
        Taught taught = new Taught(pipeline.gallery());
        Score score = new Score();
        for (int i = 0; i < count; i++) {
            score.add(taught.observe(pipeline, part.apply(i, plate).withFrame(new ImageSize(1000, 1000)), "plate"));
        }
        return score.optics();
    }

    @Test
    void tellsALensFromATilt() {
        List<Optics.Finding> lens = diagnose(
                point -> {
                    double bend = 1 - 0.03 * (point.x() * point.x() + point.y() * point.y()) / 1e6;
                    return new Point(bend * point.x(), bend * point.y());
                },
                true);
        List<Optics.Finding> tilt = diagnose(
                point -> new Point(point.x() / (1 + point.x() / 4e4), point.y() / (1 + point.x() / 4e4)), true);

        assertThat(lens)
                .first()
                .satisfies(finding ->
                        assertThat(finding.message()).contains("towards the edge", "smaller", "calibrate --board"));
        assertThat(tilt).extracting(Optics.Finding::pattern).containsExactly(Optics.Pattern.TILT);
    }

    @Test
    void doesNotBlameTheCameraForPartsThatAreBad() {
        SplittableRandom random = new SplittableRandom(3);
        Score score = score(
                drawing -> {
                    double longer = 1 + random.nextDouble(0.06);
                    return drawing.withRings(
                            drawing.outline().mapped(point -> new Point(longer * point.x(), point.y() / longer)),
                            drawing.holes());
                },
                point -> point,
                true);

        assertThat(requireNonNull(score.rates().get(Figure.FALSE_REJECT)).count())
                .isGreaterThan(10);
        assertThat(score.optics()).isEmpty();
    }

    private static List<Optics.Finding> diagnose(UnaryOperator<Point> optics, boolean sized) {
        return score(drawing -> drawing, optics, sized).optics();
    }

    /** The image's middle is at the origin. */
    private static Score score(UnaryOperator<Shape> made, UnaryOperator<Point> optics, boolean sized) {
        SplittableRandom random = new SplittableRandom(1);
        SimulatedCamera camera = new SimulatedCamera(2);
        Taught taught = new Taught(PIPELINE.gallery());
        Score score = new Score();
        for (int i = 0; i < 48; i++) {
            Shape drawing = DRAWINGS.get(i % DRAWINGS.size());
            Shape laid = made.apply(drawing)
                    .moved(Similarity.of(
                            12,
                            random.nextDouble(360),
                            random.nextDouble(-900, 900),
                            random.nextDouble(-700, 700),
                            i % 5 == 0));
            Shape bent = laid.withRings(
                    laid.outline().resample(800).mapped(optics),
                    laid.holes().stream().map(hole -> hole.mapped(optics)).toList());
            Shape query = camera.shoot(bent, Similarity.IDENTITY).withMmPerUnit(sized ? 1 / 12.0 : null);
            score.add(taught.observe(PIPELINE, query, drawing.labelOrId()));
        }
        return score;
    }
}
