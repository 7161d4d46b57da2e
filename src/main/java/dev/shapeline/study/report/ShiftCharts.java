package dev.shapeline.study.report;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.control.DriftChart;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Palette;
import dev.shapeline.render.svg.Plot;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The plots of a shift, all on one axis of local time. */
final class ShiftCharts {
    private static final double HOUR = 3_600_000;

    private final LongSummaryStatistics times;

    /** The midnight from which hours are counted, so that ticks fall on round times. */
    private final ZonedDateTime origin;

    private final DateTimeFormatter clock;

    ShiftCharts(LongSummaryStatistics times, ZoneId zone) {
        this.times = times;
        origin = Instant.ofEpochMilli(times.getMin()).atZone(zone).truncatedTo(ChronoUnit.DAYS);
        double hours = (times.getMax() - times.getMin()) / HOUR;
        clock = DateTimeFormatter.ofPattern(
                hours > 24 ? "MM-dd HH:mm" : hours > 0.5 ? "HH:mm" : "HH:mm:ss", Locale.ROOT);
    }

    Plot rejects(String camera, RejectTrend trend) {
        List<Timeline.Interval> intervals = trend.timeline.intervals();
        Plot plot = plot(camera.isEmpty() ? "Turned away" : "Turned away at " + Markup.name(camera, 36), "% of parts")
                .line("share", hours(intervals), values(intervals, Timeline.Interval::mean))
                .level("", 0, Palette.GRID);
        return signals(plot, "jump", intervals);
    }

    Plot values(Characteristic one) {
        List<Timeline.Interval> intervals = one.timeline.intervals();
        double[] hours = hours(intervals);
        Plot plot = plot(title(one.key), one.key.measure() == null ? "% of its limit" : "value")
                .ranges(
                        "range",
                        hours,
                        values(intervals, Timeline.Interval::least),
                        values(intervals, Timeline.Interval::most))
                .line("mean", hours, values(intervals, Timeline.Interval::mean))
                .in(Palette.BLUE);
        List<Double> limits =
                Stream.of(one.key.min(), one.key.max()).filter(Objects::nonNull).toList();
        for (int i = 0; i < limits.size(); i++) {
            plot.level(i == 0 ? "limit" : "", limits.get(i), Palette.ORANGE);
        }
        return signals(plot, "drift", intervals);
    }

    Plot sums(Characteristic one) {
        List<Timeline.Interval> intervals = one.timeline.intervals();
        double[] hours = hours(intervals);
        Plot plot = plot("Its CUSUM", "spreads")
                .line("rising", hours, values(intervals, Timeline.Interval::up))
                .level("signal", DriftChart.LIMIT, Palette.RED);
        if (one.key.measure() != null) {
            plot.line("falling", hours, values(intervals, interval -> -interval.down()))
                    .in(Palette.VIOLET)
                    .level("", -DriftChart.LIMIT, Palette.RED);
        }
        return plot;
    }

    private static String title(Characteristic.Key key) {
        return Markup.name(key.label(), 22) + ": " + Markup.name(requireNonNullElse(key.measure(), "deviation"), 16)
                + (key.camera().isEmpty() ? "" : " at " + Markup.name(key.camera(), 14));
    }

    private Plot signals(Plot plot, String name, List<Timeline.Interval> intervals) {
        List<Timeline.Interval> signalling =
                intervals.stream().filter(Timeline.Interval::signals).toList();
        if (!signalling.isEmpty()) {
            plot.dots(name, hours(signalling), values(signalling, Timeline.Interval::mean))
                    .in(Palette.RED);
        }
        return plot;
    }

    private Plot plot(String title, String unit) {
        return new Plot(title, "time", unit)
                .brokenAtGaps()
                .across(
                        hours((double) times.getMin()),
                        hours((double) times.getMax()),
                        hours -> clock.format(origin.plusSeconds(Math.round(3600 * hours))));
    }

    private double hours(double time) {
        return (time - (double) origin.toInstant().toEpochMilli()) / HOUR;
    }

    private double[] hours(List<Timeline.Interval> intervals) {
        return values(intervals, interval -> hours(interval.time()));
    }

    private static double[] values(List<Timeline.Interval> intervals, ToDoubleFunction<Timeline.Interval> value) {
        return intervals.stream().mapToDouble(value).toArray();
    }
}
