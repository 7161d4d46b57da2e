package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.study.evaluate.Confusion.Cell;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The confusion matrix in HTML. Of many labels, it shows those with the gravest mistakes. */
final class MatrixView {
    private static final int ROWS = 24;
    private static final int COLUMNS = 32;
    private static final int LONGEST_NAME = 24;

    private record Column(String name, Predicate<Cell> holds) {}

    private MatrixView() {}

    static void write(Confusion confusion, Html html) {
        Map<String, List<Cell>> rows = confusion.cells().stream().collect(Collectors.groupingBy(Cell::truth));
        TreeSet<String> truths = Stream.concat(confusion.mistakes().stream(), confusion.cells().stream())
                .map(Cell::truth)
                .distinct()
                .limit(ROWS)
                .collect(Collectors.toCollection(TreeSet::new));
        List<Column> columns = columns(confusion, truths);
        if (rows.size() > truths.size()) {
            html.text(
                    "p",
                    ROWS + " of " + FigureTable.count(rows.size())
                            + " labels, chosen for their mistakes. The JSON has all.");
        }
        html.around("table class=\"matrix\"", () -> {
            html.around("tr", () -> {
                html.text("th class=\"corner\"", "Truth ↓  Went to →");
                columns.forEach(column -> html.around("th", () -> html.text("span", name(column.name()))));
            });
            for (String truth : truths) {
                html.around("tr", () -> {
                    html.text("td class=\"name\"", name(truth));
                    columns.forEach(column -> cell(confusion, rows.getOrDefault(truth, List.of()), column, html));
                });
            }
        });
    }

    private static List<Column> columns(Confusion confusion, Set<String> truths) {
        List<Cell> shown = confusion.cells().stream()
                .filter(cell -> truths.contains(cell.truth()))
                .toList();
        List<Cell> matched = shown.stream().filter(cell -> cell.bin() != null).toList();
        TreeSet<String> bins = Stream.concat(
                        shown.stream().filter(Cell::taught).map(Cell::truth),
                        matched.stream().map(Cell::outcome))
                .distinct()
                .limit(COLUMNS)
                .collect(Collectors.toCollection(TreeSet::new));
        Column others = new Column("(other bins)", cell -> cell.bin() != null && !bins.contains(cell.bin()));
        return Stream.of(
                        bins.stream().map(bin -> new Column(bin, cell -> bin.equals(cell.bin()))),
                        Stream.of(others).filter(column -> matched.stream().anyMatch(column.holds())),
                        Arrays.stream(Verdict.values())
                                .filter(verdict -> verdict != Verdict.MATCHED)
                                .map(verdict -> new Column(verdict.name(), cell -> cell.verdict() == verdict)))
                .flatMap(part -> part)
                .toList();
    }

    /** Green where parts belong, red for a wrong bin and amber for a false reject; darker for more of the row. */
    private static void cell(Confusion confusion, List<Cell> row, Column column, Html html) {
        List<Cell> here = row.stream().filter(column.holds()).toList();
        long count = here.stream().mapToLong(confusion::count).sum();
        if (count == 0) {
            html.text("td", "");
            return;
        }
        double share = (double) count / row.stream().mapToLong(confusion::count).sum();
        String kind =
                here.stream().noneMatch(Cell::isMistake) ? "good" : here.get(0).bin() == null ? "warn" : "bad";
        html.text(
                String.format(Locale.ROOT, "td class=\"%s\" style=\"--share:%.0f%%\"", kind, 22 + 50 * share),
                FigureTable.count(count));
    }

    private static String name(String label) {
        return Markup.shorten(label, LONGEST_NAME);
    }
}
