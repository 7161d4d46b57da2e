package dev.shapeline.core.match.spectral;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.ArrayList;
import java.util.List;

/** The edges of some rings, in short runs with bounding circles, so that finding the nearest one skips most. */
final class EdgeRuns {
    private static final int RUN = 12;

    /** The edges that leave vertices {@code from} to {@code to}, the last excluded. */
    private record Run(Ring ring, int from, int to, Point centre, double radius) {
        double squaredFromCentre(Point point) {
            double x = point.x() - centre.x();
            double y = point.y() - centre.y();
            return x * x + y * y;
        }

        double distance(Point point) {
            double least = Double.POSITIVE_INFINITY;
            for (int i = from; i < to; i++) {
                int next = i + 1 == ring.size() ? 0 : i + 1;
                double edgeX = ring.x(next) - ring.x(i);
                double edgeY = ring.y(next) - ring.y(i);
                double x = point.x() - ring.x(i);
                double y = point.y() - ring.y(i);
                double along = x * edgeX + y * edgeY;
                if (along > 0) {
                    double length = edgeX * edgeX + edgeY * edgeY;
                    double share = along < length ? along / length : 1;
                    x -= share * edgeX;
                    y -= share * edgeY;
                }
                least = Math.min(least, x * x + y * y);
            }
            return Math.sqrt(least);
        }
    }

    private final Run[] runs;

    /** There must be a ring with a vertex. */
    EdgeRuns(List<Ring> rings) {
        List<Run> all = new ArrayList<>();
        for (Ring ring : rings) {
            for (int from = 0; from < ring.size(); from += RUN) {
                int to = Math.min(ring.size(), from + RUN);
                Point centre = ring.point((from + to) / 2);
                double radius = 0;
                for (int i = from; i <= to; i++) {
                    radius = Math.max(radius, centre.distance(ring.point(i % ring.size())));
                }
                all.add(new Run(ring, from, to, centre, radius));
            }
        }
        runs = all.toArray(Run[]::new);
    }

    /** The distance from a point to the nearest edge. */
    double distance(Point point) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < runs.length; i++) {
            double squared = runs[i].squaredFromCentre(point);
            if (squared < least) {
                least = squared;
                nearest = i;
            }
        }
        double distance = runs[nearest].distance(point);
        for (int i = 0; i < runs.length; i++) {
            double reach = distance + runs[i].radius();
            if (i != nearest && runs[i].squaredFromCentre(point) < reach * reach) {
                distance = Math.min(distance, runs[i].distance(point));
            }
        }
        return distance;
    }
}
