package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.RayCrossingCounter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.noding.MCIndexNoder;
import org.locationtech.jts.noding.NodedSegmentString;
import org.locationtech.jts.noding.SegmentIntersector;
import org.locationtech.jts.noding.SegmentString;
import org.locationtech.jts.noding.snap.SnappingNoder;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/** The faces into which lines divide the plane, and for each edge the lines that it came from. */
public final class Arrangement {
    /** Lines nearer than this share of the drawing's diagonal coincide. SVG paths are parsed in single precision. */
    static final double SNAP = 1e-6;

    /** Crossings can grow with the square of the lines, and each makes a face. */
    private static final int MOST_CROSSINGS = 100_000;

    /** Tiles and lines drawn twice meet without crossing, which costs far less. */
    private static final int MOST_CONTACTS = 2_000_000;

    /** The lines that a noded edge lies on, by its first segment. */
    private final Map<LineSegment, List<Integer>> sources = new HashMap<>();

    private final List<LineString> drawn;
    private final boolean crossed;
    private final int[] pieces;
    private final List<Polygon> faces;

    public Arrangement(InputFile source, List<LineString> lines) {
        double snap = SNAP * Loops.box(lines).getDiameter();
        List<SegmentString> strings = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).getEnvelopeInternal().getDiameter() > 4 * snap)
                .<SegmentString>mapToObj(i -> new NodedSegmentString(
                        CoordinateArrays.removeRepeatedPoints(lines.get(i).getCoordinates()), i))
                .toList();
        Meetings meetings = new Meetings(source, snap);
        new MCIndexNoder(meetings, snap).computeNodes(strings);
        drawn = lines;
        crossed = meetings.crossings > 0;
        List<SegmentString> meeting =
                strings.stream().filter(meetings.lines::contains).collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(meeting, new Random(0)); // In drawing order, the noder's tree would grow into a list.
        SnappingNoder noder = new SnappingNoder(snap);
        noder.computeNodes(meeting);
        Collection<?> noded = noder.getNodedSubstrings();
        pieces = new int[lines.size()];
        Polygonizer polygonizer = new Polygonizer();
        for (SegmentString piece : Stream.concat(
                        noded.stream().map(SegmentString.class::cast),
                        strings.stream().filter(line -> !meetings.lines.contains(line)))
                .toList()) {
            Coordinate[] distinct = CoordinateArrays.removeRepeatedPoints(piece.getCoordinates());
            if (distinct.length > 1) {
                Geometry edge = Jts.FACTORY.createLineString(distinct).norm();
                Coordinate[] points = edge.getCoordinates();
                List<Integer> owners = sources.computeIfAbsent(segment(points[0], points[1]), key -> new ArrayList<>());
                if (owners.isEmpty()) {
                    polygonizer.add(edge);
                }
                owners.add((Integer) piece.getData());
                pieces[(Integer) piece.getData()]++;
            }
        }
        Collection<?> polygons = polygonizer.getPolygons();
        faces = polygons.stream().map(Polygon.class::cast).toList();
    }

    public List<Polygon> faces() {
        return faces;
    }

    /**
     * The faces that are inside by the even-odd rule, if the lines are exactly their outlines and some have a side in
     * common. Otherwise there are none.
     */
    List<Polygon> tiles() {
        if (crossed || sources.values().stream().allMatch(owners -> owners.size() == 1)) {
            return List.of();
        }
        List<Polygon> tiles = faces.stream().filter(this::isInside).toList();
        double length = drawn.stream().mapToDouble(Geometry::getLength).sum();
        double spare = length - tiles.stream().mapToDouble(Geometry::getLength).sum();
        return Math.abs(spare) < 100 * SNAP * length ? tiles : List.of();
    }

    private boolean isInside(Polygon face) {
        RayCrossingCounter ray = new RayCrossingCounter(face.getInteriorPoint().getCoordinate());
        for (LineString line : drawn) {
            for (int i = 1; i < line.getNumPoints(); i++) {
                ray.countSegment(line.getCoordinateN(i - 1), line.getCoordinateN(i));
            }
        }
        return ray.isPointInPolygon();
    }

    /** The indices of the lines that a ring of a face, or of a union of faces, runs along. */
    public NavigableSet<Integer> linesOf(Ring ring) {
        NavigableSet<Integer> lines = new TreeSet<>();
        segments(Jts.line(ring)).forEach(side -> lines.addAll(sources.getOrDefault(side, List.of())));
        return lines;
    }

    /** Whether the line meets itself or another. */
    public boolean isCut(int line) {
        return pieces[line] != 1;
    }

    static Stream<LineSegment> segments(LineString line) {
        return IntStream.range(1, line.getNumPoints())
                .mapToObj(i -> segment(line.getCoordinateN(i - 1), line.getCoordinateN(i)));
    }

    /** The same whichever end comes first. */
    static LineSegment segment(Coordinate from, Coordinate to) {
        return from.compareTo(to) < 0 ? new LineSegment(from, to) : new LineSegment(to, from);
    }

    /** Finds the lines that need noding, and counts where they meet before any memory is spent on it. */
    private static final class Meetings implements SegmentIntersector {
        final Set<SegmentString> lines = new HashSet<>();

        private final InputFile source;
        private final double snap;
        private int crossings;
        private int contacts;

        Meetings(InputFile source, double snap) {
            this.source = source;
            this.snap = snap;
        }

        @Override
        public void processIntersections(SegmentString a, int i, SegmentString b, int j) {
            int apart = Math.abs(i - j);
            if (a.equals(b) && (apart <= 1 || (a.isClosed() && apart == a.size() - 2))) {
                return;
            }
            LineSegment first = new LineSegment(a.getCoordinate(i), a.getCoordinate(i + 1));
            LineSegment second = new LineSegment(b.getCoordinate(j), b.getCoordinate(j + 1));
            if (first.distance(second) <= snap) {
                lines.add(a);
                lines.add(b);
                boolean touch = Math.min(
                                Math.min(first.distance(second.p0), first.distance(second.p1)),
                                Math.min(second.distance(first.p0), second.distance(first.p1)))
                        <= snap;
                if (touch ? ++contacts > MOST_CONTACTS : ++crossings > MOST_CROSSINGS) {
                    throw source.error("lines meet in more than " + MOST_CROSSINGS + " places: unite the shapes first");
                }
            }
        }

        @Override
        public boolean isDone() {
            return false;
        }
    }
}
