package dev.shapeline.rigid;

import dev.shapeline.geometry.Ring;
import java.util.List;

/**
 * The straight edges of some rings, for finding the nearest one to a point. Runs of edges are boxed, so a search reads
 * about the square root of their number, and building takes one pass. Immutable; a {@link Cursor} is for one thread.
 */
final class Edges {
    /** Start x and y, the vector to the end, and one over its squared length. */
    private static final int STRIDE = 5;

    private final double[] data;
    private final int[] next;
    private final int[] previous;
    private final int run;

    /** The centre and half-sides of each run's box. */
    private final double[] boxes;

    Edges(double[] x, double[] y, int[] ringStart) {
        int count = x.length;
        data = new double[STRIDE * count];
        next = new int[count];
        previous = new int[count];
        for (int r = 0; r + 1 < ringStart.length; r++) {
            for (int i = ringStart[r]; i < ringStart[r + 1]; i++) {
                int to = i + 1 == ringStart[r + 1] ? ringStart[r] : i + 1;
                next[i] = to;
                previous[to] = i;
                double dx = x[to] - x[i];
                double dy = y[to] - y[i];
                data[STRIDE * i] = x[i];
                data[STRIDE * i + 1] = y[i];
                data[STRIDE * i + 2] = dx;
                data[STRIDE * i + 3] = dy;
                data[STRIDE * i + 4] = 1 / (dx * dx + dy * dy + 1e-30);
            }
        }
        run = Math.max(4, (int) Math.sqrt(count / 2.0));
        boxes = new double[4 * ((count + run - 1) / run)];
        for (int b = 0; 4 * b < boxes.length; b++) {
            box(x, b, 0);
            box(y, b, 1);
        }
    }

    static Edges of(List<Ring> rings) {
        int[] ringStart = new int[rings.size() + 1];
        for (int r = 0; r < rings.size(); r++) {
            ringStart[r + 1] = ringStart[r] + rings.get(r).size();
        }
        double[] x = new double[ringStart[rings.size()]];
        double[] y = new double[x.length];
        for (int r = 0; r < rings.size(); r++) {
            Ring ring = rings.get(r);
            for (int i = 0; i < ring.size(); i++) {
                x[ringStart[r] + i] = ring.x(i);
                y[ringStart[r] + i] = ring.y(i);
            }
        }
        return new Edges(x, y, ringStart);
    }

    Cursor cursor() {
        return new Cursor();
    }

    private void box(double[] values, int b, int axis) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = b * run; i < Math.min(values.length, (b + 1) * run); i++) {
            double start = values[i];
            double end = values[next[i]];
            low = Math.min(low, Math.min(start, end));
            high = Math.max(high, Math.max(start, end));
        }
        boxes[4 * b + axis] = (low + high) / 2;
        boxes[4 * b + 2 + axis] = (high - low) / 2;
    }

    private double squaredDistance(int edge, double x, double y) {
        int at = STRIDE * edge;
        double px = x - data[at];
        double py = y - data[at + 1];
        double along = clamp((px * data[at + 2] + py * data[at + 3]) * data[at + 4]);
        px -= along * data[at + 2];
        py -= along * data[at + 3];
        return px * px + py * py;
    }

    /** To [0, 1], with no branch to mispredict. */
    private static double clamp(double value) {
        return (Math.abs(value) - Math.abs(value - 1) + 1) / 2;
    }

    private double squaredDistanceToBox(int b, double x, double y) {
        double dx = Math.abs(x - boxes[4 * b]) - boxes[4 * b + 2];
        double dy = Math.abs(y - boxes[4 * b + 1]) - boxes[4 * b + 3];
        dx += Math.abs(dx);
        dy += Math.abs(dy);
        return (dx * dx + dy * dy) / 4;
    }

    /** Rests on the edge that was last found, from which the next point's is usually a step or two away. */
    final class Cursor {
        int edge;

        /** The distance to the point, positive outside the material. */
        double distance;

        /** The unit direction in which {@link #distance} grows. */
        double normalX;

        double normalY;

        private double squared;

        /**
         * Finds the edge nearest to a point. Where a walk from the current edge ends within {@code nearEnough}, that
         * edge is taken even if another is nearer still.
         */
        void find(double x, double y, double nearEnough) {
            walk(x, y);
            if (squared > nearEnough * nearEnough) {
                search(x, y);
            }
            describe(x, y);
        }

        private void walk(double x, double y) {
            int at = edge;
            double best = squaredDistance(at, x, y);
            double ahead = squaredDistance(next[at], x, y);
            int[] way = next;
            if (ahead >= best) {
                way = previous;
                ahead = squaredDistance(previous[at], x, y);
            }
            while (ahead < best) {
                at = way[at];
                best = ahead;
                ahead = squaredDistance(way[at], x, y);
            }
            edge = at;
            squared = best;
        }

        private void search(double x, double y) {
            double best = squared;
            for (int b = 0; 4 * b < boxes.length; b++) {
                if (squaredDistanceToBox(b, x, y) < best) {
                    for (int i = b * run, end = Math.min(next.length, i + run); i < end; i++) {
                        double candidate = squaredDistance(i, x, y);
                        if (candidate < best) {
                            best = candidate;
                            edge = i;
                        }
                    }
                }
            }
            squared = best;
        }

        private void describe(double x, double y) {
            int at = STRIDE * edge;
            double px = x - data[at];
            double py = y - data[at + 1];
            double dx = data[at + 2];
            double dy = data[at + 3];
            distance = Math.copySign(Math.sqrt(squared), px * dy - py * dx);
            if (squared > 1e-20) {
                double along = clamp((px * dx + py * dy) * data[at + 4]);
                double perDistance = 1 / distance;
                normalX = (px - along * dx) * perDistance;
                normalY = (py - along * dy) * perDistance;
            } else {
                double perLength = Math.sqrt(data[at + 4]);
                normalX = dy * perLength;
                normalY = -dx * perLength;
            }
        }
    }
}
