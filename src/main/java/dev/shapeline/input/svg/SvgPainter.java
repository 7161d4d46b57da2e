package dev.shapeline.input.svg;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.drawing.Arrangement;
import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.drawing.Pen;
import dev.shapeline.input.drawing.Pen.Kind;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.svg.SvgStyles.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.overlayng.CoverageUnion;

/**
 * Finds the edges of what filled shapes paint together, with the colour of the page as an eraser. A shape that leaves no
 * edge because it lies wholly on another is still a line to a cutter, so those are painted again by themselves.
 */
final class SvgPainter {
    /** Shapes on shapes deeper than this are taken as they are drawn. Each coat costs a pass over all that is left. */
    private static final int MOST_COATS = 8;

    /** A closed subpath. {@code element} numbers the elements in the order that they are painted. */
    record Fill(LineString ring, int element, Style style, String layer, boolean outlined) {}

    private record Edge(LineString ring, Fill from, int coat) {}

    private final List<Fill> fills;
    private final Set<String> erasers;
    private final STRtree tree = new STRtree();
    private final IdentityHashMap<Fill, PreparedGeometry> areas = new IdentityHashMap<>();

    private SvgPainter(List<Fill> fills, Set<String> erasers) {
        this.fills = fills;
        this.erasers = erasers;
        fills.forEach(fill -> tree.insert(fill.ring().getEnvelopeInternal(), fill));
    }

    /** Adds the edges to the drawing, in the order of the shapes that they come from. */
    static void paint(InputFile source, List<Fill> fills, String paper, Drawing drawing) {
        // White cuts on any backdrop, unless it is what the parts are painted with.
        boolean whiteParts = !fills.isEmpty() && fills.get(0).style().paintsOnly("white");
        Set<String> erasers = Set.copyOf(whiteParts ? List.of(paper) : List.of(paper, "white"));
        List<Edge> edges = new ArrayList<>();
        List<Fill> left = fills;
        for (int coat = 0; coat < MOST_COATS && !left.isEmpty(); coat++) {
            left = new SvgPainter(left, erasers).coat(source, coat, edges);
        }
        left.forEach(fill -> edges.add(new Edge(fill.ring(), fill, MOST_COATS)));
        IdentityHashMap<Fill, Integer> order = new IdentityHashMap<>();
        fills.forEach(fill -> order.put(fill, order.size()));
        edges.sort(Comparator.comparingInt(edge -> order.getOrDefault(edge.from(), 0)));
        edges.forEach(edge -> drawing.add(edge.ring(), pen(edge, erasers), false));
    }

    private static Pen pen(Edge edge, Set<String> erasers) {
        Style style = edge.from().style();
        boolean clear = erasers.contains(style.colour("fill")) && (edge.coat() > 0 || !style.stroked());
        Kind kind = clear ? Kind.PAPER : style.stroked() ? Kind.LINE : edge.coat() == 0 ? Kind.SOLID : Kind.COVERED;
        String fill = erasers.contains(style.colour("fill")) ? "" : style.colour("fill");
        return new Pen(edge.from().layer(), style.colour(style.stroked() ? "stroke" : "fill"), kind, fill);
    }

    /** The area in which the last shape to be painted has a style that is wanted. */
    static Geometry area(InputFile source, List<Fill> fills, Predicate<Style> wanted) {
        SvgPainter painter = new SvgPainter(fills, Set.of());
        return union(
                faces(new Arrangement(source, fills.stream().map(Fill::ring).toList()), at -> {
                    Fill top = painter.top(at);
                    return top != null && wanted.test(top.style());
                }));
    }

    private static Geometry union(List<Polygon> faces) {
        return faces.isEmpty() ? Jts.FACTORY.createPolygon() : CoverageUnion.union(Jts.FACTORY.buildGeometry(faces));
    }

    /** Shapes that overlap make one piece. So do those that only touch, unless a stroke shows the line between them. */
    private List<Polygon> pieces(List<Polygon> ink) {
        Map<Integer, Integer> joined = new HashMap<>();
        IntUnaryOperator root = element -> {
            int at = element;
            while (joined.containsKey(at)) {
                at = joined.get(at);
            }
            return at;
        };
        List<Integer> owners = new ArrayList<>();
        for (Polygon face : ink) {
            NavigableSet<Integer> roots = painting(face.getInteriorPoint().getCoordinate())
                    .map(fill -> root.applyAsInt(fill.outlined() ? fill.element() : -1))
                    .collect(Collectors.toCollection(TreeSet::new));
            roots.tailSet(roots.first(), false).forEach(other -> joined.put(other, roots.first()));
            owners.add(roots.first());
        }
        Map<Integer, List<Polygon>> groups = new TreeMap<>();
        for (int i = 0; i < ink.size(); i++) {
            groups.computeIfAbsent(root.applyAsInt(owners.get(i)), key -> new ArrayList<>())
                    .add(ink.get(i));
        }
        return groups.values().stream()
                .flatMap(group -> Jts.polygons(union(group)).stream())
                .toList();
    }

    /** Adds the edges of the picture, and returns the shapes for the next coat. */
    private List<Fill> coat(InputFile source, int coat, List<Edge> edges) {
        Arrangement arrangement =
                new Arrangement(source, fills.stream().map(Fill::ring).toList());
        List<Polygon> ink = faces(arrangement, this::isInk);
        if (ink.isEmpty()) {
            ink = faces(arrangement, at -> top(at) != null);
        }
        if (ink.isEmpty()) {
            return List.of();
        }
        Set<Integer> seen = new HashSet<>();
        for (Polygon piece : pieces(ink)) {
            for (Ring ring : Jts.rings(piece)) {
                NavigableSet<Integer> lines = arrangement.linesOf(ring);
                seen.addAll(lines);
                Fill first = fills.get(lines.isEmpty() ? 0 : lines.first());
                boolean asDrawn = lines.size() == 1 && !arrangement.isCut(lines.first());
                edges.add(new Edge(asDrawn ? first.ring() : Jts.line(ring), first, coat));
            }
        }
        return IntStream.range(0, fills.size())
                .filter(i -> !seen.contains(i) && (!arrangement.isCut(i) || liesOnOneShape(fills.get(i))))
                .mapToObj(fills::get)
                .toList();
    }

    private static List<Polygon> faces(Arrangement arrangement, Predicate<Coordinate> wanted) {
        return arrangement.faces().stream()
                .filter(face -> wanted.test(face.getInteriorPoint().getCoordinate()))
                .toList();
    }

    /** Unlike a tile among tiles, which has no edge of its own either. */
    private boolean liesOnOneShape(Fill fill) {
        Envelope box = fill.ring().getEnvelopeInternal();
        return near(box)
                        .anyMatch(other -> other.ring().getEnvelopeInternal().covers(box)
                                && other.ring().getEnvelopeInternal().getArea() > box.getArea()
                                && areas.computeIfAbsent(
                                                other,
                                                key -> PreparedGeometryFactory.prepare(Jts.FACTORY.createPolygon(
                                                        key.ring().getCoordinates())))
                                        .containsProperly(fill.ring()))
                && isInk(fill.ring().getInteriorPoint().getCoordinate());
    }

    private boolean isInk(Coordinate at) {
        Fill top = top(at);
        return top != null && erasers.stream().noneMatch(top.style()::paintsOnly);
    }

    /** A subpath of the last element that paints the point. */
    private @Nullable Fill top(Coordinate at) {
        return painting(at).findFirst().orElse(null);
    }

    /** A subpath of each element that paints the point, the last first. */
    private Stream<Fill> painting(Coordinate at) {
        NavigableMap<Integer, List<Fill>> elements =
                near(new Envelope(at)).collect(Collectors.groupingBy(Fill::element, TreeMap::new, Collectors.toList()));
        return elements.descendingMap().values().stream()
                .filter(subpaths -> {
                    int turns = subpaths.stream()
                            .mapToInt(fill -> winding(fill.ring().getCoordinates(), at))
                            .sum();
                    return subpaths.get(0).style().evenOdd() ? turns % 2 != 0 : turns != 0;
                })
                .map(subpaths -> subpaths.get(0));
    }

    private Stream<Fill> near(Envelope box) {
        List<?> found = tree.query(box);
        return found.stream().map(Fill.class::cast);
    }

    private static int winding(Coordinate[] ring, Coordinate at) {
        int turns = 0;
        for (int i = 1; i < ring.length; i++) {
            int direction = Boolean.compare(ring[i].y > at.y, ring[i - 1].y > at.y);
            turns += direction != 0 && Orientation.index(ring[i - 1], ring[i], at) == direction ? direction : 0;
        }
        return turns;
    }
}
