package dev.shapeline.core.gauge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.gauge.MetricThread.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricThreadTest {
    /** The limits of size that makers' tables give for ISO 965-2 and ASME B1.13M. */
    @ParameterizedTest
    @CsvSource({
        "M1.6, 1.496, 1.581, 1.291, 1.354, 1.075, 1.202",
        "M2, 1.886, 1.981, 1.654, 1.721, 1.408, 1.548",
        "M3, 2.874, 2.980, 2.580, 2.655, 2.272, 2.439",
        "M4, 3.838, 3.978, 3.433, 3.523, 3.002, 3.220",
        "M5, 4.826, 4.976, 4.361, 4.456, 3.868, 4.110",
        "M6x1-6g, 5.794, 5.974, 5.212, 5.324, 4.596, 4.891",
        "M6x0.5, 5.874, 5.980, 5.570, 5.655, 5.262, 5.439",
        "M8, 7.760, 7.972, 7.042, 7.160, 6.272, 6.619",
        "M8x1, 7.794, 7.974, 7.212, 7.324, 6.596, 6.891",
        "M10, 9.732, 9.968, 8.862, 8.994, 7.938, 8.344",
        "M12, 11.701, 11.966, 10.679, 10.829, 9.601, 10.072",
        "M16, 15.682, 15.962, 14.503, 14.663, 13.271, 13.797",
        "M20, 19.623, 19.958, 18.164, 18.334, 16.624, 17.252",
        "M24, 23.577, 23.952, 21.803, 22.003, 19.955, 20.704",
        "M36, 35.465, 35.940, 33.118, 33.342, 30.654, 31.610",
        "M6x1-4g6g, 5.794, 5.974, 5.253, 5.324, 4.637, 4.891",
        "M10-4h, 9.850, 10.000, 8.941, 9.026, 8.017, 8.376",
        "M10-8g, 9.593, 9.968, 8.782, 8.994, 7.858, 8.344",
        "M6-6e, 5.760, 5.940, 5.178, 5.290, 4.562, 4.857"
    })
    void hasThePublishedLimits(String name, double d, double dMax, double d2, double d2Max, double d3, double d3Max) {
        MetricThread thread = MetricThread.parse(name);

        assertThat(thread.major()).isEqualTo(new Range(d, dMax));
        assertThat(thread.pitchDiameter()).isEqualTo(new Range(d2, d2Max));
        assertThat(thread.minor()).isEqualTo(new Range(d3, d3Max));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"M6|M6x1-6g", "m8 × 1,25 – 6g|M8x1.25-6g", "M1.2|M1.2x0.25-6h", "M10X1-5g6g-L|M10x1-5g6g"})
    void readsADesignationAsItIsWritten(String written, String meant) {
        assertThat(MetricThread.parse(written)).hasToString(meant);
    }

    @ParameterizedTest
    @CsvSource({
        "1/4-20, not an ISO metric",
        "M6x20, no length",
        "M6x5, no length",
        "M13, needs a pitch",
        "M6-6H, internal",
        "M6-5g, class",
        "M2-6e, class",
        "M6-6z, class",
        "M6x1-LH, hand",
        "M200x6, between"
    })
    void saysWhatIsWrongWithOne(String written, String cause) {
        assertThatThrownBy(() -> MetricThread.parse(written)).hasMessageContainingAll(written, cause);
    }

    @Test
    void anInchThreadOfNearlyTheSamePitchIsNoMetricOne() {
        assertThat(MetricThread.fitting(5.9, 1.002)).contains(MetricThread.parse("M6"));
        assertThat(MetricThread.fitting(7.85, 25.4 / 24)).isEmpty();
    }
}
