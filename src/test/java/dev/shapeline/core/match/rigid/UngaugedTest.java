package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static dev.shapeline.core.geometry.Rings.polygon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class UngaugedTest {
    private static final Shape FLAT =
            Shape.of("flat", "nut", polygon(6, 6), circle(0, 0, 2.5)).withMmPerUnit(1.0);
    private static final Shape ON_EDGE =
            Shape.of("on edge", "nut", box(0, 0, 11, 5)).withMmPerUnit(1.0);

    private static Shape withBore(@Nullable Double max) {
        return FLAT.withTeaching(Teaching.NONE.withMeasures(
                List.of(new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(2.5, 0)), null, max))));
    }

    @Test
    void aFormThatTheMeasuresDoNotReachGetsNoBin() {
        Sorter sorter = new Sorter(withBore(5.1), ON_EDGE);

        assertThat(sorter.says(FLAT)).isEqualTo("MATCHED nut");
        assertThat(sorter.sort(ON_EDGE).cause()).isEqualTo(Cause.MEASURE);
        assertThat(sorter.sort(ON_EDGE).reason()).contains("cannot be checked", "on edge", "ungauged");
    }

    @Test
    void neitherDoesOneThatATightZoneDoesNotReach() {
        Shape zoned = FLAT.withTeaching(Teaching.NONE.withZones(List.of(new Zone(circle(0, 0, 3), 0.02))));

        assertThat(new Sorter(zoned, ON_EDGE).sort(ON_EDGE).reason()).contains("zones of nut cannot be checked");
    }

    @Test
    void itPassesWhenItIsTaughtAsUngaugedOrNoMeasureHasALimit() {
        assertThat(new Sorter(withBore(5.1), ON_EDGE.withTeaching(Teaching.NONE.withUngauged(true))).says(ON_EDGE))
                .isEqualTo("MATCHED nut");
        assertThat(new Sorter(withBore(null), ON_EDGE).says(ON_EDGE)).isEqualTo("MATCHED nut");
    }
}
