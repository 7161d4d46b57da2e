package dev.shapeline.study.report;

import dev.shapeline.core.control.DriftChart;
import dev.shapeline.core.control.LeastSpread;
import dev.shapeline.core.control.Subgroups;
import dev.shapeline.core.control.Summary;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The deviation or one measure, of one label under one camera: its statistics and its control chart. */
final class Characteristic {
    /** The largest deviation is taken in percent of its limit, which can differ from part to part. */
    static final double DEVIATION_LIMIT = 100;

    /**
     * What is followed. A measure whose limits change becomes another.
     *
     * @param camera empty for parts that name none
     * @param measure null for the deviation
     */
    record Key(
            String label,
            String camera,
            @Nullable String measure,
            @Nullable Double min,
            @Nullable Double max) {
        static final Comparator<Key> BY_NAME = Comparator.comparing(Key::label)
                .thenComparing(Key::camera)
                .thenComparing(Key::measure, Comparator.nullsFirst(Comparator.<String>naturalOrder()));

        String name() {
            return measure == null ? "deviation, % of its limit" : measure;
        }
    }

    final Key key;
    final Timeline timeline = new Timeline();
    private Summary values = Summary.EMPTY;
    private Subgroups within = Subgroups.EMPTY;
    private long failed;
    private DriftChart chart = DriftChart.START;
    private int setup;
    private @Nullable Long drifted;

    Characteristic(Key key) {
        this.key = key;
    }

    /** Counts a part. {@code value} is null when its feature was missing. */
    void count(@Nullable Double value, boolean ok) {
        if (value != null) {
            values = values.plus(value);
            within = within.plus(value);
        }
        failed += ok ? 0 : 1;
    }

    /** Charts a value. The chart learns anew when {@code currentSetup} changes, which stands for all that was taught and set. */
    void chart(long time, double value, int currentSetup) {
        DriftChart before = currentSetup == setup ? chart : DriftChart.START;
        setup = currentSetup;
        chart = key.measure == null
                ? before.nextUpwards(value, DEVIATION_LIMIT * LeastSpread.DEVIATION)
                : before.next(value, LeastSpread.of(key.min, key.max, value));
        if (drifted == null && chart.direction() != 0) {
            drifted = time;
        }
        timeline.add(time, value, chart.up(), key.measure == null ? 0 : chart.down(), chart.direction() != 0);
    }

    Summary values() {
        return values;
    }

    /** Parts that were outside the limits, or lacked the feature. */
    long failed() {
        return failed;
    }

    @Nullable
    Double cpk() {
        return values.cpk(within, key.min, key.max);
    }

    @Nullable
    Double ppk() {
        return values.ppk(key.min, key.max);
    }

    /** When the chart first signalled, if it did. */
    @Nullable
    Long drifted() {
        return drifted;
    }
}
