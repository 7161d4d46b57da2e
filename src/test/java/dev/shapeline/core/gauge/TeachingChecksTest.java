package dev.shapeline.core.gauge;

import static dev.shapeline.core.gauge.Gauging.LINK;
import static dev.shapeline.core.gauge.Gauging.angle;
import static dev.shapeline.core.gauge.Gauging.diameter;
import static dev.shapeline.core.gauge.Gauging.distance;
import static dev.shapeline.core.gauge.Gauging.gauge;
import static dev.shapeline.core.gauge.Gauging.limited;
import static dev.shapeline.core.gauge.Gauging.part;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TeachingChecksTest {
    @Test
    void namesTheMeasureThatCannotBeTaken() {
        Map.of(
                        diameter(12, 0),
                        "from the nearest edge",
                        diameter(12, 8),
                        "not round",
                        diameter(34, 8),
                        "not round",
                        angle(12, 8, 4, 0),
                        "second point is not on a straight edge",
                        distance(0, 8, 20, 8),
                        "same edge",
                        distance(0, 0),
                        "two points",
                        limited(diameter(4, 0), 8.1, 7.9),
                        "min is above",
                        limited(angle(12, -8, 30.5, -4.5), 134, 136),
                        "0 to 90")
                .forEach((measure, cause) -> assertThatThrownBy(() -> gauge(LINK, measure))
                        .isInstanceOf(UnusableShapeException.class)
                        .hasMessageContainingAll(measure.name(), cause));
        assertThatThrownBy(() -> gauge(LINK, diameter(4, 0), diameter(4, 0))).hasMessageContaining("same name");
        assertThatThrownBy(() -> gauge(part(Rings.polygon(8, 10)), diameter(10, 0)))
                .hasMessageContaining("not round");
    }

    @Test
    void refusesAZoneThatMakesNoSense() {
        Map.of(
                        new Zone(Rings.box(0, 20, 9, 30), 0.1),
                        "off the part",
                        new Zone(Ring.of(0, 0, 9, 9, 9, 0, 0, 9), null),
                        "crosses itself",
                        new Zone(Rings.box(-20, -20, 50, 20), null),
                        "whole part")
                .forEach((zone, cause) -> assertThatThrownBy(() -> new Gauge(
                                LINK.withTeaching(Teaching.NONE.withZones(List.of(zone))), Silhouette.of(LINK)))
                        .hasMessageContainingAll("zone 1", cause));
    }

    @Test
    void proposesTheOverallSizeAndTheHoles() {
        assertThat(proposed(LINK))
                .isEqualTo(Map.of("length", 43.0, "width", 16.0, "hole1", 8.0, "hole2", 4.0, "pitch1-2", 24.0));
        assertThat(proposed(part(Rings.circle(3, 4, 10), Rings.box(0, 0, 5, 5))))
                .isEqualTo(Map.of("outer", 20.0));
        Shape washer = part(Rings.circle(3, 4, 10), Rings.circle(3, 4, 5));
        assertThat(MeasureProposals.of(washer, Silhouette.of(washer)))
                .filteredOn(one -> one.min() == null)
                .extracting(Measure::name)
                .containsExactly("roundness", "concentricity");
    }

    @Test
    void whatIsProposedOnAViewPassesOtherViews() {
        SimulatedCamera camera = new SimulatedCamera(4);
        for (Shape drawing : Catalogue.parts(24, 1)) {
            Similarity pose = camera.pose(drawing, false);
            Shape entry = camera.shoot(drawing, pose);
            Measure[] measures =
                    MeasureProposals.of(entry, Silhouette.of(entry)).toArray(Measure[]::new);
            Similarity otherPose = camera.pose(drawing, true);
            Shape other = camera.shoot(drawing, otherPose);
            assertThat(gauge(entry, measures)
                            .measure(other, Silhouette.of(other), pose.inverse().then(otherPose), 1))
                    .as(drawing.id())
                    .isNotEmpty()
                    .allMatch(Measurement::ok);
        }
    }

    private static Map<String, Double> proposed(Shape entry) {
        return MeasureProposals.of(entry, Silhouette.of(entry)).stream()
                .filter(one -> !one.kind().isFormError())
                .collect(Collectors.toMap(
                        Measure::name,
                        one -> Math.rint(50 * (requireNonNull(one.min()) + requireNonNull(one.max()))) / 100));
    }
}
