package dev.shapeline.input.drawing;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.ItemDistance;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/**
 * Tells the open chains that are marks, leaders or strays from outlines with a gap. The first are left out. The second
 * refuse the drawing: without its hole, a drawing would match the part that was never drilled.
 */
final class LooseLines {
    /** A gap up to this share of a chain's length leaves it an outline. A square that lacks a side has a third. */
    private static final double GAP_IN_CUT = 0.35;

    /** The same for a pen that draws no closed line, and so is likely to write letters such as C and U. */
    private static final double GAP_IN_MARK = 0.1;

    /** Beside the parts, an open figure under this share of the largest one's diagonal is lettering. */
    private static final double LETTER = 0.25;

    /** The symbol for a thread is three quarters of a circle, whose gap is 0.3 of its length. */
    private static final double GAP_IN_THREAD = 0.2;

    private record End(Coordinate at, LineString chain) {}

    private final Loops loops;
    private final Remarks remarks;
    private final double reach;

    /** {@code reach}: the length below which a line is a stray. */
    LooseLines(Loops loops, Remarks remarks, double reach) {
        this.loops = loops;
        this.remarks = remarks;
        this.reach = reach;
    }

    static boolean isStraight(LineString chain) {
        return chain.getLength() <= chord(chain).getLength() * (1 + 1e-6);
    }

    /** Drops the triangles that loose lines end in. */
    void dropArrowheads() {
        STRtree tree = new STRtree();
        loops.open().forEach(chain -> tree.insert(chain.getEnvelopeInternal(), chain));
        loops.rings().removeIf(ring -> {
            List<?> near = ring.size() == 3 && loops.rings().size() > 1 ? tree.query(Jts.box(ring)) : List.of();
            boolean arrow = near.stream()
                    .map(LineString.class::cast)
                    .anyMatch(chain -> chain.getLength() > ring.perimeter()
                            && chain.getBoundary().isWithinDistance(Jts.line(ring), reach));
            if (arrow) {
                remarks.guess("left out the triangle at %s as an arrowhead", ring.point(0));
            }
            return arrow;
        });
    }

    /** Refuses chains that would close if their ends were joined to the nearest. */
    void requireNoGap() {
        Map<LineSegment, LineString> bridges = bridges();
        Polygonizer polygonizer = new Polygonizer();
        polygonizer.add(loops.open());
        bridges.keySet().forEach(bridge -> polygonizer.add(bridge.toGeometry(Jts.FACTORY)));
        List<Envelope> boxes = loops.rings().stream().map(Jts::box).toList();
        Collection<?> faces = polygonizer.getPolygons();
        Collection<?> crossed = polygonizer.getInvalidRingLines();
        for (Object found : Stream.concat(faces.stream(), crossed.stream()).toList()) {
            Geometry figure = found instanceof Polygon face ? face.getExteriorRing() : (Geometry) found;
            Coordinate[] points = figure.getCoordinates();
            List<LineSegment> gaps = IntStream.range(1, points.length)
                    .mapToObj(i -> Arrangement.segment(points[i - 1], points[i]))
                    .filter(bridges::containsKey)
                    .toList();
            boolean twoLines = gaps.size() == 2 && points.length == 5;
            if (!gaps.isEmpty()
                    && !twoLines
                    && matters(figure.getEnvelopeInternal(), boxes)
                    && !isThread(requireNonNull(bridges.get(gaps.get(0))))) {
                throw open(gaps.get(0));
            }
        }
    }

    /** Refuses chains that run round what would be a part, which is then a hole of theirs. The rest are left out. */
    void leaveOut(List<Part> parts) {
        if (parts.isEmpty()) {
            throw loops.open().isEmpty() ? remarks.error("the drawing has no closed outline") : open(loops.open());
        }
        STRtree outlines = new STRtree();
        parts.forEach(part -> outlines.insert(Jts.box(part.outline()), Jts.line(part.outline())));
        double largest = parts.stream()
                .mapToDouble(part -> Jts.box(part.outline()).getDiameter())
                .max()
                .orElseThrow();
        List<List<LineString>> suspects = new ArrayList<>();
        loops.open().stream().filter(chain -> !isStraight(chain)).forEach(chain -> suspects.add(List.of(chain)));
        // No dimension or centre line is twice as long as its part.
        suspects.add(loops.open().stream()
                .filter(chain -> chain.getLength() > 2 * largest)
                .toList());
        for (List<LineString> chains : suspects) {
            Geometry hull = Jts.FACTORY.buildGeometry(chains).convexHull();
            List<?> near = outlines.query(hull.getEnvelopeInternal());
            if (hull instanceof Polygon
                    && near.stream().map(Geometry.class::cast).anyMatch(hull::covers)) {
                throw open(chains);
            }
        }
        loops.open()
                .forEach(chain -> remarks.guess(
                        "left out the loose line at %s as a mark, a leader or a bend line;"
                                + " if it is cut, shared by two parts or round a hole, close each outline",
                        Jts.point(chain.getCoordinateN(0))));
    }

    /** The short gaps between free ends that are each other's nearest, each with one of its chains. */
    private Map<LineSegment, LineString> bridges() {
        Map<Coordinate, List<End>> nodes = loops.open().stream()
                .filter(chain -> chain.getLength() > reach)
                .flatMap(chain -> Stream.of(new End(chord(chain).p0, chain), new End(chord(chain).p1, chain)))
                .collect(Collectors.groupingBy(End::at, LinkedHashMap::new, Collectors.toList()));
        List<End> free = nodes.values().stream()
                .filter(ends -> ends.size() == 1)
                .map(ends -> ends.get(0))
                .toList();
        STRtree tree = new STRtree();
        free.forEach(end -> tree.insert(new Envelope(end.at()), end));
        ItemDistance apart = (a, b) -> ((End) a.getItem()).at().distance(((End) b.getItem()).at());
        Set<Pen> cutting = loops.rings().stream().map(loops::pen).map(Pen::line).collect(Collectors.toSet());
        Set<LineSegment> offered = new HashSet<>();
        Map<LineSegment, LineString> bridges = new LinkedHashMap<>();
        for (End end : free) {
            for (Object found : tree.nearestNeighbour(new Envelope(end.at()), end, apart, 2)) {
                End other = (End) found;
                LineSegment gap = Arrangement.segment(end.at(), other.at());
                Pen pen = loops.pen(end.chain());
                double share = cutting.contains(pen) || pen.namesCut() ? GAP_IN_CUT : GAP_IN_MARK;
                if (!offered.add(gap)
                        && gap.getLength()
                                <= share
                                        * Math.max(
                                                end.chain().getLength(),
                                                other.chain().getLength())) {
                    bridges.put(gap, end.chain());
                }
            }
        }
        return bridges;
    }

    private static boolean matters(Envelope figure, List<Envelope> boxes) {
        return boxes.stream().anyMatch(figure::intersects)
                || boxes.stream().allMatch(box -> figure.getDiameter() > LETTER * box.getDiameter());
    }

    /** Whether it is an arc with a wide gap, round the centre of a ring. */
    private boolean isThread(LineString chain) {
        return chord(chain).getLength() > GAP_IN_THREAD * chain.getLength()
                && loops.rings().stream()
                        .filter(ring -> chain.getEnvelopeInternal().contains(ring.x(0), ring.y(0)))
                        .anyMatch(ring -> {
                            Point centre = ring.centroid();
                            DoubleSummaryStatistics radii = Arrays.stream(chain.getCoordinates())
                                    .mapToDouble(at -> centre.distance(Jts.point(at)))
                                    .summaryStatistics();
                            return Parts.isRound(ring)
                                    && radii.getMax() < 1.02 * radii.getMin()
                                    && chain.getNumPoints() > 8;
                        });
    }

    /** Names the shortest way from an end of the longest chain to any other loose end. */
    private InputException open(List<LineString> chains) {
        LineSegment chord = chord(Collections.max(chains, Comparator.comparingDouble(LineString::getLength)));
        return open(loops.open().stream()
                .map(LooseLines::chord)
                .flatMap(other -> Stream.of(other.p0, other.p1))
                .flatMap(end -> Stream.of(new LineSegment(chord.p0, end), new LineSegment(chord.p1, end)))
                .filter(way -> way.getLength() > 0)
                .min(Comparator.comparingDouble(LineSegment::getLength))
                .orElse(chord));
    }

    private InputException open(LineSegment gap) {
        return remarks.error("an outline is open: a gap of " + Jts.text(gap.getLength()) + " between "
                + remarks.position(Jts.point(gap.p0)) + " and " + remarks.position(Jts.point(gap.p1)));
    }

    private static LineSegment chord(LineString chain) {
        return new LineSegment(chain.getCoordinateN(0), chain.getCoordinateN(chain.getNumPoints() - 1));
    }
}
