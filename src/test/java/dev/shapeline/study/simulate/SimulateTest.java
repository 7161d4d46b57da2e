package dev.shapeline.study.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.study.simulate.Conveyor.Kind;
import dev.shapeline.study.simulate.Conveyor.Part;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.algorithm.distance.DiscreteHausdorffDistance;
import org.locationtech.jts.geom.Polygon;

class SimulateTest {
    @Test
    void bordersAreThePartsOwnPixels() {
        List<Ring> borders = new Mask(List.of(
                        Ring.of(0.5, 0.5, 3.5, 0.5, 3.5, 3.5, 0.5, 3.5),
                        Ring.of(1.5, 1.5, 2.5, 1.5, 2.5, 2.5, 1.5, 2.5)))
                .borders();

        assertThat(borders)
                .containsExactly(
                        Ring.of(1, 1, 1, 2, 1, 3, 2, 3, 3, 3, 3, 2, 3, 1, 2, 1), Ring.of(3, 2, 2, 3, 1, 2, 2, 1));
    }

    @Test
    void drawingsAreSimpleDistinctAndHoldTheirHoles() {
        List<Shape> parts = Catalogue.parts(500, 1);

        assertThat(parts).extracting(Shape::outline).doesNotHaveDuplicates();
        assertThat(parts).startsWith(Catalogue.parts(10, 1).toArray(Shape[]::new));
        for (List<Shape> drawings : List.of(parts, Catalogue.hardware())) {
            assertThat(drawings).extracting(Shape::label).doesNotHaveDuplicates();
            assertThat(drawings).allSatisfy(drawing -> {
                Polygon outline = Flaws.polygon(drawing.outline());
                assertThat(outline.isValid()).isTrue();
                assertThat(drawing.holes()).allMatch(hole -> outline.contains(Flaws.polygon(hole)));
            });
        }
    }

    @Property(tries = 60, seed = "1")
    void partsLieWhereTheirTruthSays(@ForAll long seed, @ForAll Kind kind) {
        Conveyor belt = new Conveyor(seed);
        Part part = belt.next(kind);

        assertThat(part).isEqualTo(new Conveyor(seed).next(kind));
        assertThat(part.shape().label()).isNull();
        assertThat(part.pose().mirrored()).isEqualTo(kind == Kind.FLIPPED);
        assertThat(part.label() == null).isEqualTo(kind == Kind.STRANGE || kind == Kind.TOUCHING);
        for (Shape drawing : belt.gallery()) {
            if (drawing.id().equals(part.label())) {
                double gap = DiscreteHausdorffDistance.distance(
                        Flaws.polygon(drawing.outline()),
                        Flaws.polygon(part.shape().outline().moved(part.pose().inverse())));
                assertThat(gap).isBetween(kind == Kind.FLAWED ? 0.6 : 0, kind == Kind.FLAWED ? 3 : 0.25);
                assertThat(part.shape().holes()).hasSameSizeAs(drawing.holes());
            }
        }
    }

    @Test
    void tallyCountsAFlawedPartInItsOwnBinAsWrong() {
        Conveyor belt = new Conveyor(1);
        Tally tally = new Tally();
        for (Kind kind : List.of(Kind.GOOD, Kind.FLIPPED, Kind.FLAWED)) {
            Part part = belt.next(kind);
            tally.add(
                    part,
                    new Answer("", Verdict.MATCHED, part.label(), null, null, List.of(), null, null, Answer.ALGORITHM));
            tally.add(part, Answer.refusal("", Verdict.UNKNOWN, Cause.UNUSABLE, ""));
        }

        assertThat(tally)
                .hasToString(
                        "6 parts: 2 in the right bin, 1 rightly turned away, 2 falsely rejected, 1 in a wrong bin");
    }
}
