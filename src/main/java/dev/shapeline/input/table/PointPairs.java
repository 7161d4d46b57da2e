package dev.shapeline.input.table;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.input.source.InputFile;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Reads a table of places that are known both in a camera's pixels and in a robot's mm. */
public final class PointPairs {
    private static final int MOST = 2_000;

    /** The headings of the four columns, without their spaces and punctuation. */
    private static final List<String> HEADINGS = List.of(
            "(col|column|u|px|(pixel|image|camera)x)(px|pixels?)?|x(px|pixels?)",
            "(row|v|py|(pixel|image|camera)y)(px|pixels?)?|y(px|pixels?)",
            "(robot|world)?x(robot|world)?(mm)?",
            "(robot|world)?y(robot|world)?(mm)?");

    public record Pair(long line, Point pixel, Point world) {}

    private PointPairs() {}

    /** Under a heading, the columns may be in any order and among others. Without one, they are col, row, x and y. */
    public static List<Pair> read(InputFile source) {
        Cells table = source.parse(file -> Cells.read(source, file));
        List<Cells.Row> rows =
                table.rows().stream().filter(row -> !row.cells().isEmpty()).toList();
        int first = (int) rows.stream()
                .takeWhile(row -> row.numbers() < HEADINGS.size() - 1)
                .count();
        if (rows.size() - first > MOST) {
            throw source.error("the table has more than " + MOST + " points");
        }
        List<Integer> columns = columns(source, rows.subList(0, first), rows.subList(first, rows.size()));
        List<Cells.Row> body = rows.subList(first, rows.size()).stream()
                .filter(row -> !named(row).equals(columns))
                .toList();
        Decimals decimals = new Decimals(table.delimiter() != ';');
        body.forEach(row -> columns.forEach(column -> decimals.observe(row.cell(column))));
        return body.stream()
                .map(row -> {
                    double[] numbers = columns.stream()
                            .mapToDouble(column -> number(source, decimals, row, column))
                            .toArray();
                    return new Pair(row.line(), new Point(numbers[0], numbers[1]), new Point(numbers[2], numbers[3]));
                })
                .toList();
    }

    private static List<Integer> columns(InputFile source, List<Cells.Row> above, List<Cells.Row> body) {
        for (Cells.Row row : above) {
            if (!named(row).contains(-1)) {
                return named(row);
            }
        }
        // An unknown heading may mean another order or another unit, and a short row of numbers is a broken point.
        if (above.stream().anyMatch(row -> row.cells().size() >= HEADINGS.size() - 1 || row.numbers() > 1)
                || body.stream().anyMatch(row -> row.cells().size() > HEADINGS.size())) {
            throw source.error(
                    "expected the columns col, row, x and y: pixels, and then mm. Name them so in a heading");
        }
        return List.of(0, 1, 2, 3);
    }

    /** Where a heading has each column: -1 unless exactly once. */
    private static List<Integer> named(Cells.Row heading) {
        return HEADINGS.stream()
                .map(names -> {
                    int[] found = IntStream.range(0, heading.cells().size())
                            .filter(i -> heading.cell(i)
                                    .toLowerCase(Locale.ROOT)
                                    .replaceAll("[^\\p{L}\\p{N}]", "")
                                    .matches(names))
                            .toArray();
                    return found.length == 1 ? found[0] : -1;
                })
                .toList();
    }

    private static double number(InputFile source, Decimals decimals, Cells.Row row, int column) {
        try {
            double value = decimals.parse(row.cell(column));
            if (!(Math.abs(value) < Limits.COORDINATE)) {
                throw source.error(row.line(), InputFile.quote(row.cell(column)) + " is not a coordinate");
            }
            return value;
        } catch (NumberFormatException e) {
            throw source.error(row.line(), String.valueOf(e.getMessage()));
        }
    }
}
