package dev.shapeline.study.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Values by interval of time, in bounded memory: whenever there are too many intervals, they become longer. */
final class Timeline {
    private static final int MOST_INTERVALS = 120;

    /**
     * The values of one interval.
     *
     * @param time the mean of their times
     * @param up the highest that a chart's upper sum came, as {@code down} is of its lower one
     * @param signals whether that chart signalled
     */
    record Interval(
            double time, long count, double mean, double least, double most, double up, double down, boolean signals) {
        Interval plus(Interval other) {
            double share = (double) other.count / (count + other.count);
            return new Interval(
                    time + share * (other.time - time),
                    count + other.count,
                    mean + share * (other.mean - mean),
                    Math.min(least, other.least),
                    Math.max(most, other.most),
                    Math.max(up, other.up),
                    Math.max(down, other.down),
                    signals || other.signals);
        }
    }

    private Map<Long, Interval> intervals = new TreeMap<>();

    /** An interval lasts 2 to the power of this, in milliseconds. */
    private int doublings;

    void add(long time, double value, double up, double down, boolean signals) {
        intervals.merge(
                time >> doublings,
                new Interval((double) time, 1, value, value, value, up, down, signals),
                Interval::plus);
        while (intervals.size() > MOST_INTERVALS) {
            Map<Long, Interval> longer = new TreeMap<>();
            intervals.forEach((start, interval) -> longer.merge(start >> 1, interval, Interval::plus));
            intervals = longer;
            doublings++;
        }
    }

    /** Those that have values, the earliest first. */
    List<Interval> intervals() {
        return List.copyOf(intervals.values());
    }
}
