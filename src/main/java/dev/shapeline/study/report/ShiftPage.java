package dev.shapeline.study.report;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.control.Subgroups;
import dev.shapeline.core.control.Summary;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.render.html.Html;
import dev.shapeline.study.replay.Range;
import dev.shapeline.support.Numbers;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shift's report as one HTML file. */
public final class ShiftPage {
    /** More would make a page that nobody reads. The CSV has every row. */
    private static final int ROWS = 200;

    private static final int CHARTS = 40;

    /** The usual demand on a process, and the fewest parts that show whether it is met. */
    private static final double CAPABLE = 1.33;

    private static final int FEWEST_PARTS = 30;

    /** Copies of a drawing scatter only by rounding, and would have a Ppk of many digits. */
    private static final int LARGEST_INDEX = 99;

    private static final int DIGITS = 5;

    /** Those that drifted, and then those with the least room to their limits. */
    private static final Comparator<Characteristic> GRAVEST_FIRST = Comparator.comparing(
                    (Characteristic one) -> one.drifted() == null)
            .thenComparing(one -> one.values().count() < FEWEST_PARTS)
            .thenComparingDouble(one -> requireNonNullElse(one.ppk(), Double.POSITIVE_INFINITY));

    private final ShiftFigures figures;
    private final ZoneId zone;
    private final Html html;

    private ShiftPage(ShiftFigures figures, String line, ZoneId zone) {
        this.figures = figures;
        this.zone = zone;
        html = new Html("Shift report: " + line);
    }

    /** Times are given in {@code zone}. */
    public static String of(ShiftFigures figures, String line, Range range, ZoneId zone) {
        ShiftPage page = new ShiftPage(figures, line, zone);
        page.heading(range);
        if (figures.parts() > 0) {
            page.body();
        }
        return page.html.toString();
    }

    private void heading(Range range) {
        html.text(
                "p",
                "From "
                        + (range.since() == null
                                ? "the oldest record"
                                : time(range.since().toEpochMilli()))
                        + " to "
                        + (range.until() == null
                                ? "the newest"
                                : time(range.until().toEpochMilli()))
                        + (range.offsets().isEmpty() ? "" : ", within the chosen offsets") + ". Times are in " + zone
                        + ".");
        html.text(
                "p",
                figures.parts() == 0
                        ? "No part passed in this range."
                        : "The first part passed at " + time(figures.times().getMin()) + ", and the last at "
                                + time(figures.times().getMax()) + ".");
        html.around("ul", () -> figures.notes().forEach(note -> html.text("li", note)));
    }

    private void body() {
        List<Characteristic> gravest =
                figures.characteristics().stream().sorted(GRAVEST_FIRST).toList();
        html.around("div class=\"figures\"", () -> cards(gravest));
        html.section("Counts", () -> Stream.of(ShiftFigures.Table.values()).forEach(this::counts));
        ShiftCharts charts = new ShiftCharts(figures.times(), zone);
        if (!figures.rejects().isEmpty()) {
            html.section(
                    "Rejects",
                    () -> figures.rejects().forEach((camera, trend) -> html.plot(charts.rejects(camera, trend))));
        }
        if (!gravest.isEmpty()) {
            html.section("Capability", () -> capability(gravest));
            html.section("Control charts", () -> charts(gravest, charts));
        }
    }

    private void cards(List<Characteristic> all) {
        long matched = figures.parts(Verdict.MATCHED.name());
        long unanswered = figures.parts(ShiftFigures.NO_ANSWER);
        html.card("Parts", Numbers.count(figures.parts()), List.of());
        share("Matched", matched);
        if (!figures.counts(ShiftFigures.Table.BIN).isEmpty()) {
            share("Given a bin", figures.bins().sorted());
        }
        share(
                "Turned away",
                figures.parts() - matched - unanswered + figures.bins().goodTurnedAway());
        share("No answer", unanswered);
        html.card(
                "Drifts",
                Numbers.count(all.stream().filter(one -> one.drifted() != null).count()),
                List.of("of " + Numbers.count(all.size()) + " deviations and measures"));
    }

    private void share(String title, long parts) {
        html.card(title, Numbers.count(parts), List.of(percent(parts)));
    }

    private void counts(ShiftFigures.Table table) {
        List<ShiftFigures.Count> counts = figures.counts(table);
        if (!counts.isEmpty()) {
            table(
                    table.columns().size(),
                    Stream.concat(
                                    table.columns().stream()
                                            .map(name -> Character.toUpperCase(name.charAt(0)) + name.substring(1)),
                                    Stream.of("Parts", "Share"))
                            .toList(),
                    counts,
                    row -> Stream.concat(
                                    row.names().stream(), Stream.of(Numbers.count(row.parts()), percent(row.parts())))
                            .toList());
        }
    }

    private void capability(List<Characteristic> gravest) {
        html.text(
                "p",
                "Ppk is the distance from the mean to the nearer limit, in three standard deviations of the whole range. Cpk takes"
                        + " the spread within subgroups of " + Subgroups.SIZE
                        + " parts in a row, so it is higher where the mean wanders. "
                        + CAPABLE + " is the usual demand. A figure in brackets rests on fewer than " + FEWEST_PARTS
                        + " parts.");
        table(
                3,
                List.of(
                        "Label",
                        "Camera",
                        "Of",
                        "Parts",
                        "Mean",
                        "Std dev",
                        "Lowest",
                        "Highest",
                        "Limits",
                        "Failed",
                        "Ppk",
                        "Cpk",
                        "Drift signalled"),
                gravest,
                this::row);
    }

    private List<String> row(Characteristic one) {
        Summary values = one.values();
        int digits = one.key.measure() == null ? 3 : DIGITS;
        DoubleFunction<String> value = number -> values.count() == 0 ? "-" : Numbers.brief(number, digits);
        return List.of(
                one.key.label(),
                one.key.camera(),
                one.key.name(),
                Numbers.count(values.count()),
                value.apply(values.mean()),
                values.count() < 2 ? "-" : Numbers.brief(values.spread()),
                value.apply(values.least()),
                value.apply(values.most()),
                limits(one.key.min(), one.key.max()),
                Numbers.count(one.failed()),
                index(one.ppk(), values.count()),
                index(one.cpk(), values.count()),
                one.drifted() == null ? "" : time(one.drifted()));
    }

    private static String index(@Nullable Double index, long parts) {
        if (index == null) {
            return "-";
        }
        String text = Math.abs(index) <= LARGEST_INDEX
                ? String.format(Locale.ROOT, "%.2f", index)
                : (index > 0 ? "over " : "under -") + LARGEST_INDEX;
        return parts < FEWEST_PARTS ? "(" + text + ")" : text;
    }

    private static String limits(@Nullable Double min, @Nullable Double max) {
        if (max == null) {
            return min == null ? "-" : "from " + Numbers.brief(min, DIGITS);
        }
        return (min == null ? "up" : Numbers.brief(min, DIGITS)) + " to " + Numbers.brief(max, DIGITS);
    }

    private void charts(List<Characteristic> gravest, ShiftCharts charts) {
        List<Characteristic> charted = gravest.stream()
                .filter(one -> !one.timeline.intervals().isEmpty())
                .toList();
        html.text(
                "p",
                "Parts with a flaw are not charted. The CUSUM adds up each part's distance from the first parts of the range,"
                        + " and signals a drift at the red line."
                        + (charted.size() > CHARTS ? " These are the first " + CHARTS + " of the table above." : ""));
        charted.stream()
                .limit(CHARTS)
                .forEach(one -> html.around(
                        "div class=\"pair\"",
                        () -> html.plot(charts.values(one)).plot(charts.sums(one))));
    }

    private <T> void table(int names, List<String> heading, List<T> items, Function<T, List<String>> row) {
        html.around("div", () -> {
            html.table(
                    names,
                    Stream.concat(Stream.of(heading), items.stream().limit(ROWS).map(row))
                            .toList());
            if (items.size() > ROWS) {
                html.text("small", Numbers.count(items.size() - ROWS) + " more rows are in the CSV.");
            }
        });
    }

    private String percent(long parts) {
        return Numbers.percent((double) parts / figures.parts());
    }

    private String time(long millis) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .format(Instant.ofEpochMilli(millis).atZone(zone));
    }
}
