package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.circle;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.LabelReach;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.SharpCamera;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits follow the noise that a trace really has. */
class SharpPhotosTest {
    private final SharpCamera camera = new SharpCamera(1, 20);

    /** 240 pixels across, with a burr 20 pixels wide. Heights are in pixels. */
    private static Shape washer(double burr, double widerBore) {
        Ring outline = Rings.polar(
                720, angle -> 6 + burr / 20 * Math.pow(Math.cos(Math.PI * Math.min(0.5, 6 * Math.abs(angle - 2))), 2));
        return Shape.of("washer", "washer", outline, circle(0, 0, 3.2 + widerBore / 20));
    }

    private Sorter taught(int count) {
        return new Sorter(IntStream.range(0, count)
                .mapToObj(i -> camera.shoot(washer(0, 0)).withId("s" + i))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 12})
    void theSmallestFlawThatTeachingNamesIsCaughtAndASmallerOneIsNot(int samples) {
        Sorter sorter = taught(samples);
        double smallest = LabelReach.of(sorter.pipeline).get(0).smallestFlaw();

        assertThat(smallest).isLessThan(samples == 1 ? 2 : 1);
        for (int sign : new int[] {-1, 1}) {
            assertThat(sorter.says(camera.shoot(washer(sign * 1.3 * smallest, 0))))
                    .isEqualTo("OUT_OF_TOLERANCE washer");
            assertThat(sorter.says(camera.shoot(washer(sign * 0.7 * smallest, 0))))
                    .isEqualTo("MATCHED washer");
        }
    }

    @Test
    void anEdgeThatLightHasMovedPassesUntilEnoughSamplesShowThatItDoesNotMove() {
        assertThat(taught(1).says(camera.shoot(washer(0, 1.5)))).isEqualTo("MATCHED washer");
        assertThat(taught(12).says(camera.shoot(washer(0, 0.5)))).isEqualTo("MATCHED washer");
        assertThat(taught(12).says(camera.shoot(washer(0, 1.5)))).isEqualTo("OUT_OF_TOLERANCE washer");
    }

    @Test
    void aKnurlIsNotTakenForNoise() {
        Shape plain = washer(0, 0);
        Shape knurled = plain.withRings(Rings.polar(1440, angle -> 6 + 0.09 * Math.cos(70 * angle)), plain.holes());

        assertThat(taught(12).says(camera.shoot(knurled))).doesNotStartWith("MATCHED");
    }

    @Test
    void aStaircaseKeepsItsOwnNoiseAgainstSharpSamples() {
        Sorter sorter = taught(12);
        SimulatedCamera coarse = new SimulatedCamera(1, 20);

        assertThat(Stream.generate(() -> sorter.says(coarse.shoot(washer(0, 0)).withMmPerUnit(null)))
                        .limit(10))
                .containsOnly("MATCHED washer");
    }
}
