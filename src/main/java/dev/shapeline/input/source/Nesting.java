package dev.shapeline.input.source;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;

/**
 * Sorts closed rings into parts by the even-odd rule: a ring inside a part is its hole, and a ring inside a hole is
 * another part. A ring that repeats another counts once. Rings without area are dropped, unless there is nothing else.
 */
public final class Nesting {
    private static final int PROBES = 48;
    private static final int STRAY_PROBES = 2;
    /** Lines nearer than this share of a ring's diagonal are one line, written twice with rounding. */
    private static final double SAME = 1e-4;

    /** An outline and its holes. */
    public record Part(Ring outline, List<Ring> holes) {
        public Shape shape(String id, @Nullable String label) {
            return Shape.of(id, label, outline).withRings(outline, holes);
        }
    }

    /** A ring, and those directly inside it. */
    public static final class Loop {
        public final Ring ring;
        public final Envelope box;
        public final double area;
        /** The largest first. */
        public final List<Loop> inner = new ArrayList<>();

        /** The ring, and those that repeat it. */
        public final List<Ring> copies = new ArrayList<>(1);

        /** The rings that it runs partly inside of, or that run partly inside it, each with a place where they do. */
        public final Map<Loop, Point> crossed = new LinkedHashMap<>();

        /** The number of rings around it; negative until it is placed, and for a repeat. */
        private int depth = -1;

        private @Nullable IndexedPointInAreaLocator locator;
        private @Nullable IndexedFacetDistance edges;

        private Loop(Ring ring) {
            this.ring = ring;
            copies.add(ring);
            this.box = Jts.box(ring);
            this.area = Math.abs(ring.signedArea());
        }

        /** From the point to the nearest place on the ring. */
        public double distance(Point point) {
            if (edges == null) {
                edges = new IndexedFacetDistance(Jts.line(ring));
            }
            return edges.distance(Jts.FACTORY.createPoint(new Coordinate(point.x(), point.y())));
        }

        private boolean holds(Point point) {
            if (locator == null) {
                locator = new IndexedPointInAreaLocator(Jts.polygon(ring));
            }
            return locator.locate(new Coordinate(point.x(), point.y())) != Location.EXTERIOR;
        }
    }

    private final List<Ring> rings;
    private final List<Loop> loops;
    private int overlapsLeft;
    private @Nullable Point overlap;

    public Nesting(List<Ring> rings) {
        this(rings, 0);
    }

    /** {@code overlaps}: how many pairs of rings may cross. Neither of such a pair is inside the other. */
    public Nesting(List<Ring> rings, int overlaps) {
        this.overlapsLeft = overlaps;
        this.rings = rings;
        this.loops =
                rings.stream().map(Loop::new).filter(loop -> loop.area != 0).toList();
        if (loops.stream().allMatch(loop -> Double.isFinite(loop.area))) {
            STRtree tree = new STRtree();
            loops.forEach(loop -> tree.insert(loop.box, loop));
            loops.stream()
                    .sorted(Comparator.comparingDouble(loop -> -loop.area))
                    .forEachOrdered(loop -> place(loop, tree));
        } else {
            loops.forEach(loop -> loop.depth = 0);
        }
    }

    /** In the order of their outlines. When rings overlap they are not of one scene, and each is a part of its own. */
    public List<Part> parts() {
        if (loops.isEmpty() || overlap != null) {
            return rings.stream().map(ring -> new Part(ring, List.of())).toList();
        }
        return loops.stream()
                .filter(loop -> loop.depth % 2 == 0)
                .map(loop -> new Part(
                        loop.ring, loop.inner.stream().map(hole -> hole.ring).toList()))
                .toList();
    }

    /** The rings that lie in no other, in their order. */
    public List<Loop> outermost() {
        return loops.stream().filter(loop -> loop.depth == 0).toList();
    }

    /** A place where one ring runs partly inside another and partly outside, if more do so than may. */
    @Nullable
    public Point overlap() {
        return overlap;
    }

    /** The parts as the unlabelled shapes of a file. */
    public static List<Shape> shapes(InputFile source, List<Part> parts) {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> parts.get(i).shape(source.id(i, parts.size()), null))
                .toList();
    }

    private void place(Loop loop, STRtree tree) {
        if (overlap != null) {
            return;
        }
        Ring probes = loop.ring.resample(PROBES);
        Loop parent = null;
        for (Object found : tree.query(loop.box)) {
            Loop other = (Loop) found;
            if (other.depth >= 0 && repeats(loop, other)) {
                other.copies.add(loop.ring);
                return;
            }
            if (other.depth >= 0 && encloses(other, loop, probes) && (parent == null || other.depth > parent.depth)) {
                parent = other;
            }
        }
        loop.depth = parent == null ? 0 : parent.depth + 1;
        if (parent != null) {
            parent.inner.add(loop);
        }
    }

    /** A probe on an edge that the two rings share is on neither side. */
    private boolean encloses(Loop other, Loop loop, Ring probes) {
        double slack = SAME * loop.box.getDiameter();
        Map<Boolean, List<Point>> sides = IntStream.range(0, PROBES)
                .mapToObj(probes::point)
                .collect(Collectors.partitioningBy(other::holds, Collectors.toCollection(ArrayList::new)));
        List<Point> inside = requireNonNull(sides.get(true));
        List<Point> outside = requireNonNull(sides.get(false));
        if (!inside.isEmpty() && !outside.isEmpty()) {
            sides.values().forEach(side -> side.removeIf(probe -> other.distance(probe) <= slack));
        }
        if (inside.size() > STRAY_PROBES && outside.size() > STRAY_PROBES) {
            Point place = inside.get(inside.size() - 1);
            loop.crossed.put(other, place);
            other.crossed.put(loop, place);
            overlap = --overlapsLeft < 0 ? place : overlap;
            return false;
        }
        return inside.size() > outside.size();
    }

    private static boolean repeats(Loop loop, Loop other) {
        double slack = SAME * loop.box.getDiameter();
        return other.area - loop.area < 10 * SAME * loop.area
                && Math.abs(loop.box.getDiameter() - other.box.getDiameter()) < slack
                && loop.box.centre().distance(other.box.centre()) < slack
                && loop.ring.centroid().distance(other.ring.centroid()) < slack;
    }
}
