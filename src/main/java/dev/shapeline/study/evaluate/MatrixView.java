package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.render.html.Html;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.study.evaluate.Confusion.Cell;
import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The confusion matrix in HTML. Where it would be too large, it has only the rows with mistakes, the gravest first, and one
 * column for all parts that went to their own bin.
 */
final class MatrixView {
    private static final int ROWS = 32;
    private static final int COLUMNS = 40;
    private static final int LONGEST_NAME = 28;

    /** What a cell means, with the class of its colour. */
    private enum Tone {
        RIGHT("good", "In its own bin"),
        WRONG_BIN("bad", "In a wrong bin"),
        FALSE_REJECT("warn", "Falsely rejected"),
        STRANGER("plain", "A stranger, rightly turned away");

        final String style;
        final String meaning;

        Tone(String style, String meaning) {
            this.style = style;
            this.meaning = meaning;
        }

        static Tone of(Cell cell) {
            if (cell.bin() == null) {
                return cell.taught() ? FALSE_REJECT : STRANGER;
            }
            return cell.isMistake() ? WRONG_BIN : RIGHT;
        }
    }

    private record Row(String truth, boolean taught) {
        Row(Cell cell) {
            this(cell.truth(), cell.taught());
        }
    }

    private record Column(String name, Predicate<Cell> holds) {}

    private final Confusion confusion;
    private final Html html;
    private final Map<Row, List<Cell>> cells;

    private MatrixView(Confusion confusion, Html html) {
        this.confusion = confusion;
        this.html = html;
        cells = confusion.cells().stream()
                .sorted(Comparator.comparing(cell -> !cell.taught()))
                .collect(Collectors.groupingBy(Row::new, LinkedHashMap::new, Collectors.toList()));
    }

    static void write(Confusion confusion, Html html) {
        html.around("p class=\"key\"", () -> {
            Stream.of(Tone.values()).forEach(tone -> html.text("span class=\"" + tone.style + "\"", tone.meaning));
            html.markup("Darker is more of the row.");
        });
        new MatrixView(confusion, html).write();
    }

    private void write() {
        List<String> bins = confusion.cells().stream()
                .flatMap(cell -> Stream.concat(
                        Stream.ofNullable(cell.bin()), cell.taught() ? Stream.of(cell.truth()) : Stream.empty()))
                .distinct()
                .sorted()
                .toList();
        if (cells.size() <= ROWS && bins.size() <= COLUMNS) {
            table(
                    List.copyOf(cells.keySet()),
                    bins.stream()
                            .map(bin -> new Column(bin, cell -> bin.equals(cell.bin())))
                            .toList());
            return;
        }
        List<Row> faulty =
                confusion.mistakes().stream().map(Row::new).distinct().toList();
        List<Row> rows = faulty.subList(0, Math.min(ROWS, faulty.size()));
        html.text(
                "p",
                rows.isEmpty()
                        ? "None of the " + Numbers.count(cells.size()) + " rows has a mistake."
                        : Numbers.count(faulty.size()) + " of " + Numbers.count(cells.size())
                                + " rows have mistakes. These are "
                                + (rows.size() < faulty.size() ? "the " + ROWS + " gravest" : "all of them")
                                + "; the JSON has every cell.");
        if (!rows.isEmpty()) {
            table(rows, ownAndWrongBins(rows));
        }
    }

    private List<Column> ownAndWrongBins(List<Row> rows) {
        List<String> wrong = confusion.mistakes().stream()
                .filter(cell -> cell.isWrongBin() && rows.contains(new Row(cell)))
                .map(Cell::outcome)
                .distinct()
                .toList();
        List<String> named = wrong.subList(0, Math.min(COLUMNS, wrong.size()));
        List<Column> columns =
                new ArrayList<>(List.of(new Column("(its own bin)", cell -> Tone.of(cell) == Tone.RIGHT)));
        named.forEach(bin -> columns.add(new Column(bin, cell -> cell.isWrongBin() && bin.equals(cell.bin()))));
        if (named.size() < wrong.size()) {
            columns.add(new Column(
                    "(" + Numbers.count(wrong.size() - named.size()) + " rarer wrong bins)",
                    cell -> cell.isWrongBin() && !named.contains(cell.bin())));
        }
        return columns;
    }

    private void table(List<Row> rows, List<Column> bins) {
        List<Column> columns = Stream.concat(
                        bins.stream(),
                        Stream.of(Verdict.values())
                                .filter(verdict -> verdict != Verdict.MATCHED)
                                .map(verdict -> new Column(verdict.name(), cell -> cell.verdict() == verdict)))
                .toList();
        html.around("table class=\"matrix\"", () -> {
            html.around("tr", () -> {
                html.text("th class=\"corner\"", "Truth ↓  Went to →");
                columns.forEach(column ->
                        html.around("th", () -> html.text("span", Markup.name(column.name(), LONGEST_NAME))));
            });
            for (Row row : rows) {
                html.around("tr", () -> {
                    html.text("td class=\"name\"", Confusion.name(Markup.name(row.truth, LONGEST_NAME), row.taught));
                    columns.forEach(column -> cell(requireNonNull(cells.get(row)), column));
                });
            }
        });
    }

    private void cell(List<Cell> row, Column column) {
        List<Cell> here = row.stream().filter(column.holds()).toList();
        if (here.isEmpty()) {
            html.text("td", "");
            return;
        }
        long count = here.stream().mapToLong(confusion::count).sum();
        double share = (double) count / row.stream().mapToLong(confusion::count).sum();
        html.text(
                String.format(
                        Locale.ROOT,
                        "td class=\"%s\" style=\"--share:%.0f%%\"",
                        Tone.of(here.get(0)).style,
                        25 + 47 * share),
                Numbers.count(count));
    }
}
