package dev.shapeline.study.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RepeatabilityTest {
    private static final Shape ENTRY = Shape.of("washer", "washer", Rings.circle(0, 0, 10), Rings.circle(0, 0, 4))
            .withMmPerUnit(1.0)
            .withTeaching(Teaching.NONE
                    .withTolerance(0.5)
                    .withMeasures(
                            List.of(new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(4, 0)), 7.9, 8.1))));
    private static final Pipeline EMPTY = new Pipeline(MatchSettings.of(Profile.PARTS));
    private static final Pipeline PIPELINE = EMPTY.with(new Gallery(List.of(EMPTY.teach(ENTRY)), null));

    @Test
    void spreadIsPooledWithinPartsAndBiasIsAgainstEachOnesReference() {
        Repeatability study = new Repeatability(Map.of("a:bore", 7.95, "b:bore", 8.09));
        view(study, "a", 7.95, 7.96, 7.97);
        view(study, "b", 8.085, 8.095, 8.105);

        Repeatability.Row row = study.finished("views").rows().get(0);

        assertThat(new double[] {row.mean(), row.deviation(), row.range(), row.bias(), row.share()})
                .containsExactly(new double[] {8.0275, 0.01, 0.02, 0.0075, 0.3}, within(1e-4));
        assertThat(study.notes()).anyMatch(note -> note.contains("failed in another: 1"));
        Evaluation evaluation = new Evaluation("views", "settings", study, List.of());
        assertThat(TextReport.of(evaluation)).containsPattern("washer +bore +6 +8.0275 +0.0100 +0.0200 +0.0075 +30.0%");
        assertThat(HtmlReport.of(evaluation)).contains(">8.0275</td>");
        assertThat(JsonReport.of(evaluation).at("/repeatability/1/bias").isNull())
                .isTrue();
    }

    @Test
    void aSteadyGaugeThatReadsHighIsPoor() {
        for (double truth : new double[] {8, 7.96}) {
            Repeatability study = new Repeatability(Map.of("bore", truth));
            view(study, "a", 7.999, 8, 8.001);

            assertThat(study.finished("views").rows().get(0).rating()).isEqualTo(truth == 8 ? "good" : "poor");
        }
    }

    @Test
    void refusesSingleViewsAndAReferenceThatNamesNothing() {
        Repeatability study = new Repeatability(Map.of("boar", 8.0));
        view(study, "a", 8);
        view(study, "b", 8);
        assertThatThrownBy(() -> study.finished("views")).hasMessageContaining("two views");
        view(study, "b", 8);
        assertThatThrownBy(() -> study.finished("views")).hasMessageContaining("boar");
    }

    private static void view(Repeatability study, String part, double... bores) {
        for (double bore : bores) {
            study.add(
                    part,
                    PIPELINE.decide(Shape.of(part, null, ENTRY.outline(), Rings.circle(0, 0, bore / 2))
                            .withMmPerUnit(1.0)),
                    ENTRY);
        }
    }
}
