package dev.shapeline.input.table;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.EdgeTraces;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.table.Cells.Row;
import dev.shapeline.input.table.Columns.Group;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/** Reads columns of x and y, as spreadsheets and programs save them. No row that may be a point is skipped. */
public final class TableReader {
    private static final Pattern SUMMARY = Pattern.compile("(?i)((grand )?totals?|sum|mean|average):?");

    /** {@code block}: counts the blank lines and repeated headers above the row. */
    private record Vertex(Row row, int block) {}

    /** A column that is none of those which {@link Columns} knows by name. */
    private record Further(int index, String heading, Group group) {}

    private final InputFile source;
    private final List<Further> further;
    private final Columns columns;
    private final Decimals decimals;
    private final Consumer<String> warnings;

    private TableReader(InputFile source, Columns columns, Decimals decimals, Consumer<String> warnings) {
        this.source = source;
        this.columns = columns;
        this.further = columns.others().entrySet().stream()
                .map(other -> new Further(other.getKey(), other.getValue(), Group.of(other.getValue())))
                .sorted(Comparator.comparing(Further::group))
                .toList();
        this.decimals = decimals;
        this.warnings = warnings;
    }

    public static List<Shape> read(InputFile source, byte[] file, ReadOptions options) throws IOException {
        Cells table = Cells.read(source, file);
        TableReader reader = new TableReader(
                source, Columns.of(source, table.rows()), new Decimals(table.delimiter() != ';'), options.warnings());
        return reader.shapes(reader.withoutHeading(reader.vertices(table.rows())));
    }

    /** pandas heads columns that have no names with their numbers. Only the other points can tell that row from a point. */
    private List<Vertex> withoutHeading(List<Vertex> vertices) {
        Row top = vertices.get(0).row();
        if (columns.named() || !top.cells().equals(List.of("0", "1")) || vertices.size() < 4) {
            return vertices;
        }
        List<Vertex> others = vertices.subList(1, vertices.size());
        Ring rest = ring(others);
        Point point = new Point(0, 1);
        double in = point.distance(rest.point(rest.size() - 1));
        if (in == 0) {
            return vertices;
        }
        Envelope box = Jts.box(rest);
        double longest = Math.max(longestEdge(rest), closingEdge(rest));
        boolean heading = closingEdge(rest) == 0
                || Math.min(in, point.distance(rest.point(0))) > longest
                || (box.getMinX() > 0 && box.getMinY() > 1)
                || others.stream()
                        .allMatch(vertex -> vertex.row().cells().stream().allMatch(cell -> cell.contains(".")));
        warnings.accept(source.place(top.line())
                + (heading
                        ? ": 0,1 is read as pandas' heading; if it is a point, write x,y above it"
                        : ": 0,1 is read as a point; if it is pandas' heading, write x,y in its place"));
        return heading ? others : vertices;
    }

    /** Words may stand above the first point, as units do, and below the last, but not between points. */
    private List<Vertex> vertices(List<Row> rows) {
        List<Vertex> vertices = new ArrayList<>();
        Row words = null;
        int block = 0;
        for (Row row : rows.subList(columns.first(), rows.size())) {
            String x = row.cell(columns.x());
            String y = row.cell(columns.y());
            if (row.cells().isEmpty() || (row.numbers() == 0 && Columns.isHeader(row))) {
                block++;
            } else if (SUMMARY.matcher(row.cell(0)).matches()
                    || (!Decimals.isNumber(x) && !Decimals.isNumber(y) && !x.matches("(#|-?\\d).*"))) {
                words = vertices.isEmpty() || words != null ? words : row;
            } else if (words != null) {
                throw source.error(
                        words.line(), "expected x and y, not " + InputFile.quote(String.join(" ", words.cells())));
            } else if (row.cells().size() > columns.width()) {
                throw source.error(
                        row.line(), row.cells().size() + " cells, where the table has " + columns.width() + " columns");
            } else {
                decimals.observe(x);
                decimals.observe(y);
                vertices.add(new Vertex(row, block));
            }
        }
        if (vertices.isEmpty()) {
            throw source.error("there are no numbers under x and y");
        }
        return vertices;
    }

    private List<Shape> shapes(List<Vertex> vertices) {
        // An id that never repeats numbers the points, not the shapes.
        boolean perPoint = vertices.stream()
                        .map(vertex -> vertex.row().cell(columns.id()))
                        .distinct()
                        .count()
                == vertices.size();
        Map<List<String>, List<Vertex>> groups = new LinkedHashMap<>();
        String id = "";
        String label = "";
        for (Vertex vertex : vertices) {
            // A name written once stands for the rows below it.
            String ownId = perPoint ? "" : InputFile.composed(vertex.row().cell(columns.id()));
            String ownLabel = InputFile.label(vertex.row().cell(columns.label()));
            boolean sameShape = !id.isEmpty() && (ownId.isEmpty() || ownId.equals(id));
            if (sameShape && !ownLabel.isEmpty() && !ownLabel.equals(label)) {
                throw source.error(vertex.row().line(), "the label changes within the shape " + InputFile.quote(id));
            }
            label = ownLabel.isEmpty() && (ownId.isEmpty() || ownId.equals(id)) ? label : ownLabel;
            id = ownId.isEmpty() ? id : ownId;
            groups.computeIfAbsent(List.of(id, label), key -> new ArrayList<>()).add(vertex);
        }
        List<Shape> shapes = new ArrayList<>();
        groups.forEach((key, group) -> {
            String place = source.place(group.get(0).row().line());
            String name = InputFile.checkedName(place, key.get(0));
            String kind = InputFile.checkedName(place, key.get(1));
            List<Shape> parts = instances(group).stream()
                    .flatMap(own -> new Nesting(EdgeTraces.single(source, rings(own), warnings))
                            .parts().stream()
                                    .map(part -> part.shape(name, kind.isEmpty() ? null : kind)
                                            .withCapture(capture(own))))
                    .toList();
            for (int i = 0; i < parts.size(); i++) {
                String own = name.isEmpty() || parts.size() == 1 ? name : name + "#" + (i + 1);
                shapes.add(parts.get(i).withId(own).withMmPerUnit(columns.mmPerUnit()));
            }
        });
        return IntStream.range(0, shapes.size())
                .mapToObj(i -> shapes.get(i).withId(id(shapes.get(i).id(), i, shapes.size())))
                .toList();
    }

    /** The first trigger and time that the rows of one shape state. */
    private Capture capture(List<Vertex> rows) {
        Map<String, String> stated = new LinkedHashMap<>();
        further.stream()
                .filter(column -> Capture.isNamedBy(column.heading()))
                .forEach(column -> rows.stream()
                        .map(vertex -> vertex.row().cell(column.index()))
                        .filter(cell -> !cell.isEmpty())
                        .findFirst()
                        .ifPresent(cell -> stated.put(column.heading(), cell)));
        return source.capture(stated);
    }

    /** Parts the rows by each further column that tells shapes apart, the surest first. */
    private List<List<Vertex>> instances(List<Vertex> group) {
        List<List<Vertex>> instances = List.of(group);
        for (Further column : further) {
            instances = instances.stream()
                    .flatMap(rows -> parted(rows, column).stream())
                    .toList();
        }
        return instances;
    }

    private List<List<Vertex>> parted(List<Vertex> rows, Further column) {
        boolean named = column.group() != Group.UNKNOWN;
        Map<String, List<Vertex>> byValue = new LinkedHashMap<>();
        String value = "";
        int runs = 0;
        for (Vertex vertex : rows) {
            String own = InputFile.composed(vertex.row().cell(column.index()));
            if (runs == 0 || (!own.isEmpty() && !own.equals(value))) {
                value = own;
                runs++;
            }
            byValue.computeIfAbsent(value, key -> new ArrayList<>()).add(vertex);
        }
        List<List<Vertex>> groups = List.copyOf(byValue.values());
        if (groups.size() == 1 || 3 * groups.size() > rows.size() || (!named && runs > groups.size())) {
            return List.of(rows);
        }
        if (areStretches(groups.stream().map(this::ring).toList(), ring(rows))) {
            return List.of(rows);
        }
        if (column.group() == Group.PICTURE) {
            return groups;
        }
        List<List<Ring>> parted = groups.stream().map(this::rings).toList();
        if (parted.stream().mapToInt(List::size).sum() == rings(rows).size()) {
            return List.of(rows); // A column of rings, or blank rows, have parted them already.
        }
        List<Ring> outlines = parted.stream()
                .map(own -> own.get(0))
                .filter(ring -> ring.size() > 2)
                .toList();
        if (!named && (outlines.size() < 2 || !outlines.stream().allMatch(TableReader::closes))) {
            return List.of(rows); // They are the sides of one outline.
        }
        if ((named || areSeparate(outlines, ring(rows)))
                && new Nesting(outlines)
                        .parts().stream().allMatch(part -> part.holes().isEmpty())) {
            return groups;
        }
        throw source.error(
                "the column " + InputFile.quote(column.heading()) + " groups the points: call it id if it tells shapes"
                        + " apart, or ring if it tells an outline from its holes, or else delete it");
    }

    /** Numbers repeat from file to file, so they are not ids by themselves. */
    private String id(String own, int index, int count) {
        if (own.isEmpty()) {
            return source.id(index, count);
        }
        return own.matches("[\\d#]+") ? source.name() + "#" + own : own;
    }

    private List<Ring> rings(List<Vertex> group) {
        if (columns.ring() >= 0) {
            return group.stream()
                    .collect(Collectors.groupingBy(
                            vertex -> vertex.row().cell(columns.ring()), LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(this::ring)
                    .toList();
        }
        Ring whole = ring(group);
        List<Ring> blocks = group.stream()
                .collect(Collectors.groupingBy(Vertex::block, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::ring)
                .toList();
        return blocks.size() > 1 && areSeparate(blocks, whole) ? blocks : List.of(whole);
    }

    /** A blank line separates boundaries when each closes by itself and their sum is no outline. Else it is an accident. */
    private static boolean areSeparate(List<Ring> blocks, Ring whole) {
        if (!Double.isFinite(whole.signedArea()) || blocks.stream().anyMatch(block -> block.size() < 3)) {
            return false;
        }
        return blocks.stream().allMatch(block -> closingEdge(block) == 0)
                || (blocks.stream().allMatch(TableReader::closes)
                        && !Jts.line(whole).isSimple());
    }

    /** Whether each run goes on where the last one ended, so that they only close together. */
    private static boolean areStretches(List<Ring> runs, Ring whole) {
        double step = runs.stream().mapToDouble(TableReader::longestEdge).max().orElse(0);
        return !runs.stream().allMatch(TableReader::closes)
                && Math.max(longestEdge(whole), closingEdge(whole)) <= 2 * step
                && Jts.line(whole).isSimple();
    }

    private static boolean closes(Ring ring) {
        return closingEdge(ring) <= 2 * longestEdge(ring);
    }

    private static double closingEdge(Ring ring) {
        return ring.point(0).distance(ring.point(ring.size() - 1));
    }

    private static double longestEdge(Ring ring) {
        return IntStream.range(1, ring.size())
                .mapToDouble(i -> ring.point(i - 1).distance(ring.point(i)))
                .max()
                .orElse(0);
    }

    private Ring ring(List<Vertex> vertices) {
        PointBuffer points = new PointBuffer(vertices.size());
        for (Vertex vertex : vertices) {
            Row row = vertex.row();
            try {
                points.add(decimals.parse(row.cell(columns.x())), decimals.parse(row.cell(columns.y())));
            } catch (NumberFormatException e) {
                throw source.error(row.line(), String.valueOf(e.getMessage()));
            }
        }
        return points.take();
    }
}
