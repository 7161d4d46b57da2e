package dev.shapeline.study.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.learn.Method;
import dev.shapeline.core.descriptor.learn.TangentSource;
import dev.shapeline.core.descriptor.learn.Trainer;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.elastic.Leaves;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProtocolsTest {
    private final Pipeline parts = new Pipeline(MatchSettings.of(Profile.PARTS));

    /** Four views of each of four parts, and one of a fifth. */
    private static Gallery views(Pipeline untaught) {
        List<Shape> drawings = Catalogue.parts(5, 3);
        SimulatedCamera camera = new SimulatedCamera(1, 8);
        return new Gallery(
                IntStream.range(0, 17)
                        .mapToObj(i ->
                                untaught.teach(camera.shoot(drawings.get(i / 4)).withId("view-" + i)))
                        .toList(),
                null);
    }

    private static Protocols protocols(Pipeline untaught, int threads) {
        return new Protocols(untaught, views(untaught), threads, total -> {});
    }

    @ParameterizedTest
    @EnumSource
    void leaveOneOutEqualsTeachingTheOthersAfresh(Profile profile) {
        Pipeline untaught = new Pipeline(MatchSettings.of(profile));
        Gallery set = views(untaught);
        Score afresh = new Score();
        for (Specimen left : set.entries()) {
            List<Specimen> others = new ArrayList<>(set.entries());
            others.remove(left);
            Gallery gallery = new Gallery(others, null);
            afresh.add(new Taught(gallery).observe(untaught.with(gallery), left.shape(), left.label()));
        }

        Score score = new Protocols(untaught, set, 2, total -> {}).leaveOneOut();

        assertThat(html(score)).isEqualTo(html(afresh));
        assertThat(score.rates()).containsEntry(Figure.STRANGERS_ACCEPTED, new Rate(0, 1, 1));
    }

    @Test
    void splitsAreSeededAndDoNotDependOnThreads() {
        Split split = new Split(1, 3, 0, 7);
        Trainer trainer = new Trainer(parts.settings().descriptor(), Method.LDA, TangentSource.DEFORMATIONS);

        Score score = protocols(parts, 2).perLabel(split, trainer);

        assertThat(html(score)).isEqualTo(html(protocols(parts, 1).perLabel(split, trainer)));
        assertThat(score.rates()).containsEntry(Figure.ACCURACY, new Rate(36, 36, 3));
        assertThat(score.accuracies()).containsExactly(1.0, 1.0, 1.0);
        assertThat(score.notes()).contains("Labels with no shape left to ask once taught: 1.");
    }

    @Test
    void aDrawTeachesKOfEachLabelButTheStrangers() {
        List<Specimen> all = views(parts).entries();
        List<List<Specimen>> labels = List.of(all.subList(0, 5), all.subList(5, 10), all.subList(10, 17));
        Split split = new Split(2, 2, 1, 1);

        Split.Draw draw = split.draw(labels, 0);

        assertThat(labels.stream()
                        .map(label ->
                                label.stream().filter(draw.taught()::contains).count()))
                .containsExactlyInAnyOrder(0L, 2L, 2L);
        assertThat(draw.asked()).hasSize(13).doesNotContainAnyElementsOf(draw.taught());
        assertThat(draw).isEqualTo(split.draw(labels, 0)).isNotEqualTo(split.draw(labels, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Split(7, 1, 0, 1).draw(labels, 0))
                .withMessageContaining("nothing to ask");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Split(1, 1, 3, 1).draw(labels, 0))
                .withMessageContaining("none of the 3");
    }

    @Test
    void retrievalFindsEveryViewAndDrawsAMislabelledOne() {
        Retrieval clean = protocols(parts, 2).retrieval();
        List<Specimen> entries = new ArrayList<>(views(parts).entries());
        entries.add(parts.teach(entries.get(0).shape().withId("odd").withLabel("part-1")));

        Retrieval odd = new Protocols(parts, new Gallery(entries, null), 2, total -> {}).retrieval();

        assertThat(clean.bullseye()).isEqualTo(1);
        assertThat(clean.precision()).hasSize(16).startsWith(1, 16.5 / 17);
        assertThat(clean.rates()).isEqualTo(Map.of(Figure.ACCURACY, new Rate(16, 16, 1)));
        assertThat(html(odd)).contains("part-1 → part-0", "class=\"taught\"");
    }

    @Test
    void theSweepOfCautionEqualsRunsAtEachValue() {
        MatchSettings settings = MatchSettings.of(Profile.ORGANIC);
        Gallery set = new Gallery(
                Leaves.gallery(6, 5).stream().map(new Pipeline(settings)::teach).toList(), null);
        DoubleFunction<Score> run =
                caution -> new Protocols(new Pipeline(settings.withCaution(caution)), set, 1, total -> {})
                        .perLabel(new Split(2, 1, 2, 1), null);

        List<Sweep.Step> steps = run.apply(1.2).sweep(Sweep.Setting.CAUTION);

        assertThat(steps)
                .hasSameSizeAs(Sweep.CAUTIONS)
                .allSatisfy(step -> assertThat(run.apply(step.value()).rates()).containsAllEntriesOf(step.rates()));
        assertThat(steps.get(0).rates())
                .isNotEqualTo(steps.get(steps.size() - 1).rates());
    }

    @Test
    void theLabelForAFlippedPartIsATaughtBin() {
        Shape drawing = Catalogue.parts(1, 1).get(0).withTeaching(new Teaching(0.3, false, "upside-down", null));
        Gallery gallery = new Gallery(List.of(parts.teach(drawing)), null);
        SimulatedCamera camera = new SimulatedCamera(1);
        Shape query = camera.shoot(drawing, camera.pose(drawing, true));
        Score score = new Score();

        score.add(new Taught(gallery).observe(parts.with(gallery), query, "upside-down"));

        assertThat(score.rates())
                .containsEntry(Figure.ACCURACY, new Rate(1, 1, 1))
                .containsEntry(Figure.WRONG_BIN, new Rate(0, 1, 1));
    }

    private static String html(Results results) {
        return HtmlReport.of(new Evaluation("", "", results, List.of()));
    }
}
