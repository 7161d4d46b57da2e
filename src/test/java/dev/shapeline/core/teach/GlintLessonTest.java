package dev.shapeline.core.teach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Glints;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GlintLessonTest {
    private static final Ring PLATE = box(0, 0, 200, 100);
    private static final Ring WINDOW = box(150, 40, 20, 20);

    private static Ring box(double x, double y, double width, double height) {
        return Ring.of(x, y, x + width, y, x + width, y + height, x, y + height);
    }

    private static Ring glint(int n) {
        return box(10 + 17 * n, 20 + 7 * n, 8 + 3 * n, 3);
    }

    private static Shape sample(String label, int n, double step, Ring outline, Ring... holes) {
        return Shape.of(label + n, label, outline, holes)
                .withGrid(new PixelGrid(1, 0))
                .withTeaching(Teaching.NONE.withTracing(Tracing.PLAIN.withStep(step)));
    }

    private static List<Shape> taught(Stream<Shape> samples) {
        return GlintLesson.applied(samples.toList(), List.of(), warning -> {});
    }

    @Test
    void aSteadyHoleStaysAmongGlints() {
        assertThat(taught(IntStream.range(0, 5).mapToObj(n -> sample("plate", n, 0.4, PLATE, WINDOW, glint(n)))))
                .allSatisfy(entry -> assertThat(entry.holes())
                        .singleElement()
                        .satisfies(
                                hole -> assertThat(Math.abs(hole.signedArea())).isEqualTo(400)));
    }

    @Test
    void glintsLargerThanARealHoleAreNotTaughtAsHoles() {
        Ring pinhole = box(170, 50, 4, 4);
        assertThat(taught(IntStream.range(0, 5).mapToObj(n -> sample("plate", n, 0.4, PLATE, pinhole, glint(n)))))
                .allSatisfy(entry -> {
                    assertThat(entry.holes()).singleElement().matches(hole -> Math.abs(hole.signedArea()) == 16);
                    assertThat(Glints.ruleOf(entry)).isLessThan(Glints.share(pinhole, PLATE));
                });
    }

    @Test
    void silhouettesAndOneFlawedSampleTeachNoGlints() {
        assertThat(taught(IntStream.range(0, 5).mapToObj(n -> sample("plate", n, 0, PLATE, glint(n)))))
                .allMatch(entry -> Glints.ruleOf(entry) == 0);
        assertThat(taught(IntStream.range(0, 5)
                        .mapToObj(n ->
                                n == 0 ? sample("plate", n, 0.4, PLATE, glint(n)) : sample("plate", n, 0.4, PLATE))))
                .allMatch(entry -> Glints.ruleOf(entry) == 0);
    }

    @Test
    void oneLabelsGlintsExcuseNoHoleOfAnother() {
        Ring bar = box(0, 0, 300, 60);
        Pipeline empty = new Pipeline(MatchSettings.of(Map.of()));
        Pipeline line = empty.with(new Gallery(
                taught(Stream.concat(
                                IntStream.range(0, 5).mapToObj(n -> sample("bar", n, 0.4, bar, glint(n))),
                                Stream.of(sample("plate", 0, 0.4, PLATE, WINDOW))))
                        .stream()
                        .map(empty::teach)
                        .toList(),
                null));
        assertThat(line.decide(sample("q", 0, 0, bar, glint(1), glint(3))).verdict())
                .isEqualTo(Verdict.MATCHED);
        assertThat(line.decide(sample("q", 0, 0, PLATE, WINDOW)).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(Stream.of(
                        sample("q", 0, 0, PLATE),
                        sample("q", 0, 0, PLATE, WINDOW, glint(3)),
                        sample("q", 0, 0, bar, box(20, 10, 60, 40))))
                .noneMatch(part -> line.decide(part).verdict() == Verdict.MATCHED);
    }
}
