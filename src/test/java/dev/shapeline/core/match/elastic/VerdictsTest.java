package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Organic.fit;
import static dev.shapeline.core.match.elastic.Organic.match;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerdictsTest {
    private static final Shape TAUGHT = Leaves.specimen(1, 0);
    private static final Shape SIBLING = Leaves.specimen(1, 1);
    private static final Similarity FLIP = Similarity.of(1, 30, 0, 0, true);
    private static final Shape BAR = Shape.of("bar", "bar", Ring.of(0, 0, 200, 0, 200, 10, 0, 10));

    @Test
    void oneEntryAcceptsItsKindAndNoOther() {
        Answer sibling = match(SIBLING, TAUGHT);

        assertThat(sibling.label()).isEqualTo("kind-1");
        assertThat(sibling.runnerUp()).isNull();
        assertThat(match(BAR, TAUGHT).verdict()).isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void copiesOfOneSpecimenDoNotTightenTheLimit() {
        assertThat(match(SIBLING, TAUGHT, TAUGHT.withId("again")).verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void twoFormsOfALabelDoNotLoosenTheLimit() {
        Shape[] forms = {TAUGHT, BAR.withLabel(TAUGHT.label())};

        assertThat(match(Shape.of("wedge", null, Ring.of(0, 0, 90, 0, 40, 70)), forms)
                        .verdict())
                .isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void oneShapeUnderTwoLabelsIsAmbiguous() {
        Answer answer = match(TAUGHT.moved(FLIP), TAUGHT, TAUGHT.withId("twin").withLabel("twin"));

        assertThat(answer.verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(answer.label()).isNull();
        assertThat(answer.reason()).contains("kind-1", "twin");
        assertThat(answer.candidates().get(0).entryId()).isEqualTo(TAUGHT.id());
    }

    @Test
    void sizeCountsWhereBothHaveAUnitAndGivesNoBinWhereOneHas() {
        Shape entry = TAUGHT.withMmPerUnit(1.0);

        assertThat(match(SIBLING.withMmPerUnit(1.1), entry).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(match(SIBLING, entry).cause()).isEqualTo(Cause.NO_SCALE);
        assertThat(match(SIBLING.withMmPerUnit(2.0), TAUGHT).cause()).isEqualTo(Cause.NO_SCALE);
        Answer large = match(TAUGHT.withMmPerUnit(1.5), entry);
        assertThat(large.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(large.reason()).contains("150% of its size");
    }

    @Test
    void aZoneHoldsOnASampleThatStatesNoTolerance() {
        Zone everywhere = new Zone(Rings.box(-1e4, -1e4, 1e4, 1e4), 1e-2);
        Shape entry = TAUGHT.withTeaching(Teaching.NONE.withZones(List.of(everywhere)));

        assertThat(match(SIBLING, TAUGHT).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(match(SIBLING, entry).cause()).isEqualTo(Cause.FLAW);
        assertThat(match(SIBLING, entry).reason()).contains("0.01 is allowed");
    }

    @Test
    void sizeTellsGradesApart() {
        Shape small = TAUGHT.withId("s").withLabel("small").withMmPerUnit(1.0);
        Shape large = TAUGHT.withId("l").withLabel("large").withMmPerUnit(1.4);

        assertThat(match(SIBLING.withMmPerUnit(1.03), small, large).label()).isEqualTo("small");
        assertThat(match(SIBLING.withMmPerUnit(1.35), small, large).label()).isEqualTo("large");
        assertThat(match(TAUGHT.withMmPerUnit(1.183), small, large).verdict()).isEqualTo(Verdict.AMBIGUOUS);
    }

    @Test
    void aLabelThatVariesInSizeAcceptsMore() {
        Shape[] taught = IntStream.range(0, 6)
                .mapToObj(i -> Leaves.specimen(1, i).withMmPerUnit(1 + 0.3 * i))
                .toArray(Shape[]::new);

        assertThat(match(TAUGHT.withMmPerUnit(0.65), taught).verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void holesTellARingFromASolid() {
        Ring hole = TAUGHT.outline().moved(Similarity.of(0.6, 0, 0, 0, false));
        Shape ring = Shape.of("ring", "ring", TAUGHT.outline(), hole);

        assertThat(match(SIBLING, TAUGHT, ring).label()).isEqualTo("kind-1");
        assertThat(match(ring, TAUGHT).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(fit(match(ring, TAUGHT)).deviation().max()).isGreaterThan(20);
    }

    @Test
    void followsTheFlipRule() {
        Shape strict = TAUGHT.withTeaching(new Teaching(null, true, null, null));
        Shape renaming = TAUGHT.withTeaching(new Teaching(null, false, "underside", null));

        assertThat(match(SIBLING.moved(FLIP), TAUGHT).label()).isEqualTo("kind-1");
        assertThat(match(SIBLING, strict).label()).isEqualTo("kind-1");
        assertThat(match(SIBLING.moved(FLIP), strict).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(match(SIBLING.moved(FLIP), strict).reason()).contains("turn it over");
        assertThat(match(SIBLING, renaming).label()).isEqualTo("kind-1");
        assertThat(match(SIBLING.moved(FLIP), renaming).label()).isEqualTo("underside");
    }

    @Test
    void twoHandsThatRejectFlipsAreToldApart() {
        Shape left = TAUGHT.withId("l").withLabel("left").withTeaching(new Teaching(null, true, null, null));
        Shape right = left.moved(FLIP).withId("r").withLabel("right");

        assertThat(match(SIBLING, left, right).label()).isEqualTo("left");
        assertThat(match(SIBLING.moved(FLIP), left, right).label()).isEqualTo("right");
    }

    @Test
    void aSymmetricShapeIsNeverMirrored() {
        Answer answer = match(BAR.moved(FLIP), BAR.withTeaching(new Teaching(null, true, null, null)));

        assertThat(answer.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(fit(answer).pose().mirrored()).isFalse();
        assertThat(fit(answer).pose().symmetry()).isEqualTo(2);
    }

    @Test
    void aStarIsUprightWhicheverPointItsOutlineStartsOn() {
        for (int points = 3; points <= 13; points++) {
            double[] xy = new double[4 * points];
            for (int i = 0; i < 2 * points; i++) {
                double radius = (i % 2 == 0 ? 100 : 35) * (i == 0 ? 0.9 : 1);
                xy[2 * i] = radius * StrictMath.cos(Math.PI * i / points);
                xy[2 * i + 1] = radius * StrictMath.sin(Math.PI * i / points);
            }
            Shape star = Shape.of("star", "star", Ring.of(xy)).withTeaching(new Teaching(null, true, null, null));
            for (int turn = 0; turn < 360; turn += 50) {
                assertThat(match(star.moved(Similarity.of(1.3, turn, 7, 9, true)), star)
                                .verdict())
                        .as("%s points turned by %s", points, turn)
                        .isEqualTo(Verdict.MATCHED);
            }
        }
    }

    @Test
    void carriesThePickPointOver() {
        Point grip = new Point(30, -10);
        Similarity move = Similarity.of(0.5, 200, 40, 50, true);

        Answer answer = match(TAUGHT.moved(move), TAUGHT.withTeaching(new Teaching(null, false, null, grip)));

        assertThat(Objects.requireNonNull(fit(answer).pickPoint()).distance(move.apply(grip)))
                .isLessThan(0.05);
    }

    @Test
    void holdsABurrAgainstATolerance() {
        Ring plate = Ring.of(0, 0, 200, 0, 200, 60, 120, 100, 0, 100);
        Ring burred = Ring.of(0, 0, 99.5, 0, 100, -6, 100.5, 0, 200, 0, 200, 60, 120, 100, 0, 100);
        Shape entry = Shape.of("plate", "plate", plate).withMmPerUnit(0.5);
        Shape query = Shape.of("q", null, burred)
                .moved(Similarity.of(2, 0, 0, 0, false))
                .withMmPerUnit(0.25);

        Answer answer = match(query, entry.withTeaching(Teaching.NONE.withTolerance(1.0)));

        assertThat(answer.verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
        assertThat(answer.label()).isEqualTo("plate");
        Deviation deviation = fit(answer).deviation();
        assertThat(deviation.max()).isCloseTo(3, within(0.3));
        assertThat(Math.hypot(deviation.x() - 200, deviation.y() + 12)).isLessThan(1e-9);
        assertThat(match(query, entry.withTeaching(Teaching.NONE.withTolerance(4.0)))
                        .verdict())
                .isEqualTo(Verdict.MATCHED);
    }

    @Test
    void aToleranceInMillimetresIsHeldAtTrueSize() {
        Shape entry = TAUGHT.withMmPerUnit(1.0).withTeaching(Teaching.NONE.withTolerance(2.0));

        assertThat(match(TAUGHT.withMmPerUnit(1.005), entry).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(match(TAUGHT.withMmPerUnit(1.1), entry).verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
    }
}
