package dev.shapeline.input.source;

import dev.shapeline.core.geometry.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Mends contours that were traced on an image of edges, such as Canny's, instead of on a mask. A tracer goes round both
 * sides of each edge, which would make every part and every hole a ring about a pixel wide.
 */
public final class EdgeTraces {
    /** The mean distance between the two traces of an edge one pixel wide is under 0.6. A real wall has at least 1. */
    private static final double THIN_EDGE = 0.75;

    /** The same for edges that were dilated to close them. These are believed only when one lies within another. */
    private static final double THICK_EDGE = 3.5;

    private record Twins(Ring outer, Ring inner, Envelope box, double wall) {}

    private EdgeTraces() {}

    /** The rings, with one of each pair that is an edge's two sides. */
    public static List<Ring> single(InputFile source, List<Ring> rings, Consumer<String> warnings) {
        if (rings.size() < 2 || !rings.stream().allMatch(EdgeTraces::isInPixels)) {
            return rings;
        }
        List<Twins> pairs = twins(rings);
        boolean nested = pairs.stream()
                .anyMatch(inner -> inner.box().getWidth() < pairs.get(0).box().getWidth() - 2 * THICK_EDGE
                        && pairs.get(0).box().covers(inner.box()));
        List<Twins> doubled =
                pairs.stream().filter(pair -> nested || pair.wall() < THIN_EDGE).toList();
        if (doubled.isEmpty()) {
            return rings;
        }
        Set<Ring> dropped = doubled.stream().map(Twins::inner).collect(Collectors.toCollection(HashSet::new));
        int open = 0;
        for (Ring ring : rings) {
            if (area(ring) <= THIN_EDGE * ring.perimeter() / 2 && dropped.add(ring)) {
                if (Jts.box(ring).getDiameter() > doubled.get(0).box().getDiameter()) {
                    throw source.error("the contours trace each edge twice, and the edge at (" + Jts.text(ring.x(0))
                            + ", " + Jts.text(ring.y(0)) + ") does not close: trace a mask instead");
                }
                open++;
            }
        }
        warnings.accept(source.name()
                + ": the contours trace each edge twice, as on Canny's output, and the outer of each pair is read"
                + (open == 0 ? "" : "; left out " + open + " edge(s) that do not close, which may be holes"));
        return rings.stream().filter(ring -> !dropped.contains(ring)).toList();
    }

    /** The largest first. */
    private static List<Twins> twins(List<Ring> rings) {
        List<Ring> closed = rings.stream()
                .distinct()
                .filter(ring -> area(ring) > THIN_EDGE * ring.perimeter() / 2)
                .sorted(Comparator.comparingDouble(ring -> -area(ring)))
                .toList();
        STRtree corners = new STRtree();
        List<Envelope> boxes = closed.stream().map(Jts::box).toList();
        for (int i = 0; i < closed.size(); i++) {
            corners.insert(corner(boxes.get(i), 0), i);
        }
        List<Twins> pairs = new ArrayList<>();
        for (int i = 0; i < closed.size(); i++) {
            for (Object found : corners.query(corner(boxes.get(i), 2 * THICK_EDGE))) {
                int j = (Integer) found;
                Ring outer = closed.get(i);
                Ring inner = closed.get(j);
                double wall = 2 * (area(outer) - area(inner)) / (outer.perimeter() + inner.perimeter());
                // Two copies of a part in one place are not an edge: the inner side of an edge is always the smaller.
                if (j > i
                        && boxes.get(i).covers(boxes.get(j))
                        && wall > 0
                        && wall < THICK_EDGE
                        && area(inner) > area(outer) / 4) {
                    pairs.add(new Twins(outer, inner, boxes.get(i), wall));
                    break;
                }
            }
        }
        return pairs;
    }

    private static Envelope corner(Envelope box, double reach) {
        return new Envelope(box.getMinX(), box.getMinX() + reach, box.getMinY(), box.getMinY() + reach);
    }

    private static boolean isInPixels(Ring ring) {
        return Arrays.stream(ring.toArray()).allMatch(value -> value == (int) value);
    }

    private static double area(Ring ring) {
        return Math.abs(ring.signedArea());
    }
}
