package dev.shapeline.core.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.testing.SteadyValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ControlChartsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Property(tries = 100, seed = "1")
    void aSummaryEqualsTheTextbooksTwoPasses(
            @ForAll @Size(min = 2, max = 50) List<@DoubleRange(min = 999, max = 1001) Double> values) {
        Summary summary = Summary.EMPTY;
        for (double value : values) {
            summary = summary.plus(value);
        }
        double mean = values.stream().mapToDouble(x -> x).average().orElseThrow();
        double squares =
                values.stream().mapToDouble(x -> (x - mean) * (x - mean)).sum();
        assertThat(summary.mean()).isCloseTo(mean, within(1e-9));
        assertThat(summary.spread()).isCloseTo(Math.sqrt(squares / (values.size() - 1)), within(1e-9));
        assertThat(List.of(summary.least(), summary.most()))
                .containsExactly(Collections.min(values), Collections.max(values));
    }

    @Test
    void aMeanThatWandersLowersPpkAndNotCpk() {
        Summary all = Summary.EMPTY;
        Subgroups within = Subgroups.EMPTY;
        for (int i = 0; i < 20; i++) {
            double value = (i < 10 ? 8 : 12) + new double[] {-1, -1, 0, 1, 1}[i % 5];
            all = all.plus(value);
            within = within.plus(value);
        }

        assertThat(all.cpk(within, 4.0, 19.0)).isCloseTo(2, within(1e-9));
        assertThat(all.ppk(4.0, 19.0)).isCloseTo(2 / Math.sqrt(96 / 19.0), within(1e-9));
    }

    @Test
    void ppkGoesByTheNearerLimit() {
        Summary summary = Summary.EMPTY.plus(9).plus(10).plus(11);
        assertThat(summary.ppk(4.0, 13.0)).isEqualTo(1);
        assertThat(summary.ppk(4.0, null)).isEqualTo(2);
        assertThat(summary.ppk(null, 7.0)).isEqualTo(-1);
        assertThat(summary.ppk(null, null)).isNull();
        assertThat(Summary.EMPTY.plus(9).plus(9).ppk(4.0, 13.0)).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void steadyValuesGiveUnderOneAlarmIn100000(SteadyValues kind) {
        int alarms = 0;
        for (int run = 0; run < 500; run++) {
            DriftChart chart = DriftChart.START;
            double value = 0;
            for (int n = 0; n < 2_000; n++) {
                value = kind.next(random, n, value);
                DriftChart next = chart.next(value, 1e-6);
                alarms += chart.direction() == 0 && next.direction() != 0 ? 1 : 0;
                chart = next;
            }
        }
        assertThat(alarms).isLessThan(10);
    }

    @Property(tries = 50, seed = "1")
    void aSlowDriftSignalsOnceAndEndsWithANewTool(@ForAll long seed, @ForAll boolean down) {
        SplittableRandom noise = new SplittableRandom(seed);
        List<Integer> changes = new ArrayList<>();
        DriftChart chart = DriftChart.START;
        for (int n = 0; n < 4_500; n++) {
            double wear = n < 4_000 ? Math.max(0, n - 500) / 1_000.0 : 0;
            DriftChart next = chart.next(noise.nextGaussian() + (down ? -wear : wear), 1e-6);
            if (next.direction() != chart.direction()) {
                changes.add(next.direction());
            }
            chart = next;
        }
        assertThat(changes).containsExactly(down ? -1 : 1, 0);
    }

    @Test
    void aShiftBelowTheLeastSpreadIsNoDrift() {
        DriftChart chart = DriftChart.START;
        for (int n = 0; n < 1_000; n++) {
            chart = chart.next(n < 300 ? 8 : 8.0009, LeastSpread.of(7.95, 8.05, 8));
        }
        assertThat(chart.direction()).isZero();
    }

    @Test
    void aBaselineFromAWornToolIsLearnedAnew() {
        DriftChart chart = DriftChart.START;
        List<Integer> directions = new ArrayList<>();
        for (double level : new double[] {20, 5, 12}) {
            for (int n = 0; n < 300; n++) {
                chart = chart.nextUpwards(level + random.nextGaussian(), 1e-6);
            }
            directions.add(chart.direction());
        }
        assertThat(directions).containsExactly(0, 0, 1);
    }

    @Test
    void aJumpInRejectsIsSeenAfterAStartWithNothingTaught() {
        RejectChart chart = RejectChart.START;
        List<Boolean> signals = new ArrayList<>();
        for (double share : new double[] {1, 0.02, 0.4, 0.02}) {
            for (int n = 0; n < 400; n++) {
                chart = chart.next(random.nextDouble() < share);
            }
            signals.add(chart.signals());
        }
        assertThat(signals).containsExactly(false, false, true, false);
    }
}
