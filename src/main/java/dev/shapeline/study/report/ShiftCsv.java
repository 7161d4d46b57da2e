package dev.shapeline.study.report;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.control.Summary;
import dev.shapeline.support.Numbers;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** A shift's figures as one table for a spreadsheet, in which no label is taken for a formula, a number or a date. */
public final class ShiftCsv {
    private static final List<String> COLUMNS = List.of(
            "table", "verdict", "cause", "recipe", "bin", "label", "camera", "measure", "parts", "failed", "mean",
            "stdDev", "lowest", "highest", "min", "max", "cpk", "drift", "first", "last", "note", "ppk");

    /** Without it, Excel does not read the file as UTF-8. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Text that a spreadsheet converts: what starts with no letter, a truth value, or a date such as MAR-1. */
    private static final Pattern CONVERTED = Pattern.compile(
            "(?is)\\P{L}.*|(true|false)\\s*|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\\s./-]*\\d[\\d\\s.,/:-]*");

    /** Where a formula would start if the file were split at semicolons or tabs, as it is in many countries. */
    private static final Pattern LATER_FORMULA = Pattern.compile("([;\\t\\r\\n])(?=[\\s\"]*+[=+@-])");

    private static final int DIGITS = 8;

    private final StringBuilder out = new StringBuilder(BYTE_ORDER_MARK);

    private ShiftCsv() {}

    public static String of(ShiftFigures figures) {
        ShiftCsv csv = new ShiftCsv();
        csv.line(COLUMNS.stream());
        Map<String, String> total = new HashMap<>(Map.of("parts", Long.toString(figures.parts())));
        if (figures.parts() > 0) {
            total.put("first", time(figures.times().getMin()));
            total.put("last", time(figures.times().getMax()));
        }
        csv.row("total", total);
        figures.notes().forEach(note -> csv.row("note", Map.of("note", text(note))));
        for (ShiftFigures.Table table : ShiftFigures.Table.values()) {
            figures.counts(table).forEach(count -> csv.row(table.columns().get(0), cells(table, count)));
        }
        figures.characteristics()
                .forEach(one -> csv.row(one.key.measure() == null ? "deviation" : "measure", cells(one)));
        return csv.out.toString();
    }

    /** A user's text, with an apostrophe where a spreadsheet would otherwise not leave it as it is. */
    static String text(String text) {
        return (CONVERTED.matcher(text).matches() ? "'" : "")
                + LATER_FORMULA.matcher(text).replaceAll("$1'");
    }

    private static Map<String, String> cells(ShiftFigures.Table table, ShiftFigures.Count count) {
        Map<String, String> cells = new HashMap<>(Map.of("parts", Long.toString(count.parts())));
        for (int i = 0; i < table.columns().size(); i++) {
            String column = table.columns().get(i);
            cells.put(
                    column,
                    column.equals("bin")
                            ? count.names().get(i)
                            : text(count.names().get(i)));
        }
        return cells;
    }

    private static Map<String, String> cells(Characteristic one) {
        Summary values = one.values();
        boolean any = values.count() > 0;
        return Map.ofEntries(
                Map.entry("label", text(one.key.label())),
                Map.entry("camera", text(one.key.camera())),
                Map.entry("measure", text(requireNonNullElse(one.key.measure(), ""))),
                Map.entry("parts", Long.toString(values.count())),
                Map.entry("failed", Long.toString(one.failed())),
                Map.entry("mean", number(any ? values.mean() : null)),
                Map.entry("stdDev", number(values.count() > 1 ? values.spread() : null)),
                Map.entry("lowest", number(any ? values.least() : null)),
                Map.entry("highest", number(any ? values.most() : null)),
                Map.entry("min", number(one.key.min())),
                Map.entry("max", number(one.key.max())),
                Map.entry("cpk", number(one.cpk())),
                Map.entry("ppk", number(one.ppk())),
                Map.entry("drift", one.drifted() == null ? "" : time(one.drifted())));
    }

    private static String number(@Nullable Double value) {
        return value == null ? "" : Numbers.brief(value, DIGITS);
    }

    private static String time(long millis) {
        return Instant.ofEpochMilli(millis).toString();
    }

    private void row(String table, Map<String, String> cells) {
        line(COLUMNS.stream().map(column -> column.equals("table") ? table : cells.getOrDefault(column, "")));
    }

    private void line(Stream<String> cells) {
        out.append(CSVFormat.RFC4180.format(cells.toArray())).append("\r\n");
    }
}
