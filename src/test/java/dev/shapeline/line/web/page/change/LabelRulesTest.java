package dev.shapeline.line.web.page.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Samples;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabelRulesTest {
    private static final Shape DRAWING = Catalogue.parts(1, 3).get(0);

    private final SimulatedCamera camera = new SimulatedCamera(1);

    @Test
    void aNewSampleLetsInNoFlippedPartAndKeepsTheTolerance() {
        Shape strict =
                DRAWING.withTeaching(DRAWING.teaching().withTolerance(0.21).withRejectFlipped(true));
        Shape bare = sample(false);
        Shape joined = LabelRules.passOn(taught(strict), bare);

        assertThat(joined.teaching().tolerance()).isEqualTo(0.21);
        assertThat(taught(strict, joined).decide(sample(true)).cause()).isEqualTo(Cause.FLIPPED);
        assertThat(taught(strict, joined).decide(sample(false)).verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void aFlippedPartCannotJoinALabelThatTellsItsSidesApart() {
        Pipeline line = taught(DRAWING.withTeaching(DRAWING.teaching().withFlippedLabel("left")));
        assertThatThrownBy(() -> LabelRules.passOn(line, sample(true))).hasMessageContaining("lying flipped");
        assertThat(LabelRules.passOn(line, sample(false)).teaching().flippedLabel())
                .isEqualTo("left");
    }

    @Test
    void aShapeWithoutAScaleCannotJoinALabelThatHasOne() {
        assertThatThrownBy(
                        () -> LabelRules.passOn(taught(DRAWING), sample(false).withMmPerUnit(null)))
                .hasMessageContaining("at any size");
    }

    @Test
    void withoutAScaleTheToleranceGoesOverAsAShareOfTheSize() {
        Shape wedge =
                Shape.of("a", "wedge", Ring.of(0, 0, 80, 0, 0, 60)).withTeaching(Teaching.NONE.withTolerance(2.0));
        assertThat(LabelRules.passOn(
                                taught(wedge),
                                Samples.seen(wedge, "b").withLabel("wedge").withTeaching(Teaching.NONE))
                        .teaching()
                        .tolerancePercent())
                .isCloseTo(2, within(0.1));
    }

    @Test
    void aStatedToleranceAndANewLabelAreLeftAlone() {
        Shape stated = sample(false).withTeaching(Teaching.NONE.withTolerance(0.05));
        Shape other = sample(false).withLabel("other");
        assertThat(LabelRules.passOn(taught(DRAWING), stated)).isEqualTo(stated);
        assertThat(LabelRules.passOn(taught(DRAWING), other)).isEqualTo(other);
    }

    private Shape sample(boolean flipped) {
        return camera.shoot(DRAWING, camera.pose(DRAWING, flipped))
                .withId("sample")
                .withLabel(DRAWING.label())
                .withTeaching(Teaching.NONE);
    }

    private static Pipeline taught(Shape... entries) {
        Pipeline empty = new Pipeline(MatchSettings.of(Profile.PARTS));
        return empty.with(new Gallery(Stream.of(entries).map(empty::teach).toList(), null));
    }
}
