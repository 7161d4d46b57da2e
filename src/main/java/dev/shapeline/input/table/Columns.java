package dev.shapeline.input.table;

import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.table.Cells.Row;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which column of a table holds what; -1 for one that is absent.
 *
 * @param named whether a header says so
 * @param first the index of the first row that may hold a point
 * @param width the number of columns
 * @param ring tells apart the boundaries of one shape
 * @param others the headings of the remaining columns, by their index
 */
record Columns(
        boolean named,
        int first,
        int width,
        int x,
        int y,
        int id,
        int label,
        int ring,
        Map<Integer, String> others,
        @Nullable Double mmPerUnit) {
    /** The names of a coordinate's column, with @ for its axis. */
    private static final String AXIS =
            "(@|@ ?(mm|px|pos|position|coord|coordinate)|(p|point|pos|position|coord) ?@)(( in)? (%s|px|pixels?))?";

    /** What the heading of a further column says, as ImageJ, trackpy, scikit-image and their like write it. */
    enum Group {
        /** Outlines from different pictures have nothing to do with each other. */
        PICTURE("frame|slice|image|file|sample|specimen"),
        /** One outline in a picture, which may yet be the hole of another. */
        OUTLINE("shape|part|object|roi|particle|track|cell|blob|region|instance"),
        UNKNOWN(".*");

        private final String names;

        Group(String names) {
            this.names = "(" + names + ")( ?(id|no|nr|number|name|index))?";
        }

        static Group of(String heading) {
            return Stream.of(values())
                    .filter(group -> bare(heading).matches(group.names))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Millimetres, by a pattern for the unit's names. */
    private static final Map<String, Double> UNITS = Map.of(
            "mm|millimet(?:er|re)s?", 1.0,
            "cm|centimet(?:er|re)s?", 10.0,
            "m|met(?:er|re)s?", 1000.0,
            "in|inch(?:es)?", 25.4,
            "mils?|thou", 0.0254,
            "um|microns?|micromet(?:er|re)s?", 1e-3,
            "nm|nanomet(?:er|re)s?", 1e-6);

    private static final String X = AXIS.replace('@', 'x').formatted(String.join("|", UNITS.keySet()));
    private static final String Y = AXIS.replace('@', 'y').formatted(String.join("|", UNITS.keySet()));

    /** From the header, or else from the first rows of numbers. */
    static Columns of(InputFile source, List<Row> rows) {
        for (int i = 0; i < rows.size(); i++) {
            if (isHeader(rows.get(i))) {
                // What came before is a title, unless it is a run of points.
                if (rows.subList(0, i).stream()
                                .filter(row -> row.numbers() >= 2
                                        && row.numbers() == row.cells().size())
                                .count()
                        < 3) {
                    return named(source, rows, i);
                }
                break;
            }
        }
        int first = IntStream.range(0, rows.size())
                .filter(i -> isPoint(rows.get(i), i + 1 < rows.size() ? rows.get(i + 1) : rows.get(i)))
                .findFirst()
                .orElseThrow(() -> source.foreign("the file has no columns of x and y"));
        // pandas leaves the cell above its index empty, and heads columns without names with their numbers.
        boolean numbered = rows.get(first).cells().equals(List.of("", "0", "1"))
                && first + 1 < rows.size()
                && !rows.get(first + 1).cell(0).isEmpty();
        return numbered
                ? new Columns(true, first + 1, 3, 1, 2, -1, -1, -1, Map.of(), null)
                : unnamed(source, rows, first);
    }

    static boolean isHeader(Row row) {
        return row.numbers() == 0 && xOf(row) >= 0 && yOf(row) >= 0;
    }

    private static int xOf(Row header) {
        return find(header, "x", X, "col|cols|column|u");
    }

    private static int yOf(Row header) {
        return find(header, "y", Y, "row|rows|v");
    }

    private static Columns named(InputFile source, List<Row> rows, int index) {
        Row header = rows.get(index);
        int x = xOf(header);
        int y = yOf(header);
        // Units may stand in a row of their own.
        Row below = index + 1 < rows.size() && rows.get(index + 1).numbers() == 0 ? rows.get(index + 1) : header;
        Double unit = unit(source, header, below, x);
        if (!Objects.equals(unit, unit(source, header, below, y))) {
            throw source.error(header.line(), "x and y have different units");
        }
        if (header.cells().stream()
                        .filter(cell -> bare(cell).equals(bare(header.cell(x))))
                        .count()
                > 1) {
            throw source.error(header.line(), "two columns are called " + InputFile.quote(header.cell(x)));
        }
        int id = find(header, "(shape|part|object)( ?(id|no|name))?", "id", "name|file|image");
        int label = find(header, "label|class|category");
        int ring = find(header, "(ring|hole|loop|contour|boundary)( ?(id|no))?");
        Map<Integer, String> others = new TreeMap<>();
        IntStream.range(0, header.cells().size()).forEach(column -> others.put(column, header.cell(column)));
        List.of(x, y, id, label, ring).forEach(others::remove);
        return new Columns(true, index + 1, header.cells().size(), x, y, id, label, ring, others, unit);
    }

    /** A title such as "Camera 3 2024" has numbers too, but also words where the next row has none. */
    private static boolean isPoint(Row row, Row next) {
        long words = row.cells().stream().filter(cell -> !cell.isEmpty()).count() - row.numbers();
        boolean mistyped = row.cells().size() == next.cells().size()
                && next.numbers() >= 2
                && row.numbers() > 0
                && row.cells().stream().noneMatch(cell -> cell.matches("\\p{L}{2}[\\p{L} _:=]*"));
        return mistyped
                || (row.numbers() >= 2
                        && (words == 0 || next.cells().size() == row.cells().size()));
    }

    /** Beside x and y there may be a name, a running number before them, or a constant z after them. */
    private static Columns unnamed(InputFile source, List<Row> rows, int first) {
        Row top = rows.get(first);
        List<Row> points = rows.subList(first, rows.size()).stream()
                .filter(row -> row.numbers() >= 2)
                .toList();
        int x = 0;
        int id = -1;
        while (x + 2 < top.cells().size() && !Decimals.isNumber(top.cell(x))) {
            id = top.cell(x).isEmpty() ? id : x;
            x++;
        }
        int spare = top.cells().size() - x - 2;
        if (spare > 0 && counts(points, x)) {
            x++;
            spare--;
        }
        int z = x + 2;
        if (spare > 1
                || (spare == 1
                        && points.stream().map(row -> row.cell(z)).distinct().count() > 1)) {
            throw source.error(
                    top.line(),
                    "cannot tell which of " + top.cells().size() + " columns are x and y: name them in a header");
        }
        return new Columns(false, first, top.cells().size(), x, x + 1, id, -1, -1, Map.of(), null);
    }

    private static boolean counts(List<Row> points, int column) {
        int start = points.get(0).cell(column).equals("0") ? 0 : 1;
        return IntStream.range(0, points.size())
                .allMatch(i -> points.get(i).cell(column).equals(Integer.toString(start + i)));
    }

    /** The first column with one of these names, which are in order of preference. */
    private static int find(Row header, String... names) {
        for (String name : names) {
            for (int column = 0; column < header.cells().size(); column++) {
                if (bare(header.cell(column)).matches(name)) {
                    return column;
                }
            }
        }
        return -1;
    }

    /** A column's name without its unit and punctuation. */
    private static String bare(String name) {
        return plain(name)
                .replaceFirst("[(\\[/].*", "")
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
    }

    /** In lower case, with u for the micro sign and for the Greek letter. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replace('\u00b5', 'u').replace('\u03bc', 'u');
    }

    private static @Nullable Double unit(InputFile source, Row header, Row below, int column) {
        for (Row row : List.of(header, below)) {
            String[] words = plain(InputFile.checkedName(source.place(row.line()), row.cell(column)))
                    .split("[^a-z]+", 0);
            for (Map.Entry<String, Double> unit : UNITS.entrySet()) {
                if (words.length > 0 && words[words.length - 1].matches(unit.getKey())) {
                    if (row.cell(column).matches(".*\\d.*")) {
                        throw source.error(
                                row.line(),
                                "the unit in " + InputFile.quote(row.cell(column))
                                        + " has a factor: convert the numbers, or remove the unit and give the scale by a flag");
                    }
                    return unit.getValue();
                }
            }
        }
        return null;
    }
}
