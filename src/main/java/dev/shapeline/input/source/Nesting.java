package dev.shapeline.input.source;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Sorts closed rings into parts by the even-odd rule: a ring inside a part is its hole, and a ring inside a hole is
 * another part. A ring that repeats another counts once. Rings without area are dropped, unless there is nothing else.
 */
public final class Nesting {
    private static final int PROBES = 48;
    private static final int STRAY_PROBES = 2;
    private static final double SAME = 1e-4;

    /** An outline and its holes. */
    public record Part(Ring outline, List<Ring> holes) {
        public Shape shape(String id, @Nullable String label) {
            return Shape.of(id, label, outline).withRings(outline, holes);
        }
    }

    private static final class Loop {
        final Ring ring;
        final Envelope box;
        final double area;
        final List<Ring> holes = new ArrayList<>();

        /** The number of rings around it; negative until it is placed, and for a repeat. */
        int depth = -1;

        @Nullable
        IndexedPointInAreaLocator locator;

        Loop(Ring ring) {
            this.ring = ring;
            this.box = Jts.box(ring);
            this.area = Math.abs(ring.signedArea());
        }

        int locate(double x, double y) {
            if (locator == null) {
                locator = new IndexedPointInAreaLocator(
                        Jts.FACTORY.createPolygon(Jts.line(ring).getCoordinates()));
            }
            return locator.locate(new Coordinate(x, y));
        }
    }

    private final List<Ring> rings;
    private final List<Loop> loops;
    private @Nullable Point overlap;

    public Nesting(List<Ring> rings) {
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
                .map(loop -> new Part(loop.ring, loop.holes))
                .toList();
    }

    /** A place where one ring runs partly inside another and partly outside, if there is one. */
    @Nullable
    public Point overlap() {
        return overlap;
    }

    /** A place on a part that lies in a hole of another, if there is one. */
    @Nullable
    public Point island() {
        return loops.stream()
                .filter(loop -> loop.depth == 2)
                .map(loop -> loop.ring.point(0))
                .findFirst()
                .orElse(null);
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
                return;
            }
            if (other.depth >= 0 && encloses(other, probes) && (parent == null || other.depth > parent.depth)) {
                parent = other;
            }
        }
        loop.depth = parent == null ? 0 : parent.depth + 1;
        if (parent != null) {
            parent.holes.add(loop.ring);
        }
    }

    private boolean encloses(Loop other, Ring probes) {
        int inside = 0;
        int outside = 0;
        int witness = 0;
        for (int i = 0; i < PROBES; i++) {
            int location = other.locate(probes.x(i), probes.y(i));
            if (location == Location.INTERIOR) {
                inside++;
                witness = i;
            } else if (location == Location.EXTERIOR) {
                outside++;
            }
        }
        if (inside > STRAY_PROBES && outside > STRAY_PROBES) {
            overlap = probes.point(witness);
        }
        return inside > outside;
    }

    private static boolean repeats(Loop loop, Loop other) {
        double slack = SAME * loop.box.getDiameter();
        return other.area - loop.area < 10 * SAME * loop.area
                && Math.abs(loop.box.getDiameter() - other.box.getDiameter()) < slack
                && loop.box.centre().distance(other.box.centre()) < slack
                && loop.ring.centroid().distance(other.ring.centroid()) < slack;
    }
}
