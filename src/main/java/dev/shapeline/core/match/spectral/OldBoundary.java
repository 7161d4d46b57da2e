package dev.shapeline.core.match.spectral;

import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.List;

/**
 * A shape's outline and holes, thinned to a size at which two can be compared point by edge. A ring with few vertices
 * keeps them all, so a drawing's corners stay sharp. Immutable.
 */
final class OldBoundary {
    /** How many points stand for the outline. Holes are as dense, until together they have about twice as many. */
    private static final int POINTS = 384;

    private static final int FEWEST = 8;

    private final EdgeRuns edges;
    private final List<Point> probes = new ArrayList<>();
    private final double diameter;

    /** Holes whose perimeter is below {@code dust} are left out. */
    OldBoundary(Silhouette shape, double dust) {
        List<Ring> all = new ArrayList<>(List.of(shape.outline()));
        shape.holes().stream().filter(hole -> hole.perimeter() >= dust).forEach(all::add);
        double outline = shape.outline().perimeter();
        double holes = all.stream().skip(1).mapToDouble(Ring::perimeter).sum();
        double step = Math.max(outline, holes / 2) / POINTS;
        List<Ring> rings = new ArrayList<>();
        for (Ring ring : all) {
            int count = rings.isEmpty() ? POINTS : Math.max(FEWEST, (int) Math.round(ring.perimeter() / step));
            Ring even = ring.resample(count);
            boolean sparse = ring.size() <= count;
            rings.add(sparse ? ring : even);
            for (Ring source : sparse ? List.of(even, ring) : List.of(even)) {
                for (int i = 0; i < source.size(); i++) {
                    probes.add(source.point(i));
                }
            }
        }
        edges = new EdgeRuns(rings);
        diameter = diameter(shape);
    }

    /** Of the circle about the centroid that holds the shape. */
    static double diameter(Silhouette shape) {
        return 2 * shape.outline().point(0).distance(shape.outline().centroid());
    }

    double diameter() {
        return diameter;
    }

    /** How far the other lies from this one under the pose, both ways, in this one's units times {@code unit}. */
    Deviation deviation(OldBoundary other, Similarity pose, double unit) {
        List<Point> places = new ArrayList<>(other.probes);
        probes.forEach(probe -> places.add(pose.apply(probe)));
        Similarity back = pose.inverse();
        double shrink = 1 / pose.scale();
        double sum = 0;
        double max = -1;
        Point worst = places.get(0);
        for (int i = 0; i < places.size(); i++) {
            Point place = places.get(i);
            double gap =
                    i < other.probes.size() ? edges.distance(back.apply(place)) : shrink * other.edges.distance(place);
            sum += gap * gap;
            if (gap > max || Double.isNaN(gap)) {
                max = gap;
                worst = place;
            }
        }
        return new Deviation(unit * max, unit * Math.sqrt(sum / places.size()), worst.x(), worst.y());
    }
}
