package dev.shapeline.core.geometry;

import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The straight edges of some rings, for finding the nearest one to a point. Runs of edges are boxed, so a search reads
 * about the square root of their number, and building takes one pass. Very many get a tree instead. Immutable; a {@link Cursor} is for one thread.
 */
public final class EdgeIndex {
    /** Start x and y, the unit vector to the end, and the length. */
    private static final int STRIDE = 5;

    /** The guide has this many cells a side. */
    private static final int CELLS = 48;

    private static final int RANGE = 64;
    private static final int LONGEST_WALK = 24;

    /** From this many edges on, building a tree repays itself within one inspection. A power of two. */
    private static final int TREE_EDGES = 4096;

    private static final int TREE_RUN = 16;

    private final double[] data;
    private final int[] next;
    private final int[] previous;

    /** Run b has the edges from {@code runStart[b]} up to the next start. */
    private final int[] runStart;

    private final @Nullable BoxTree tree;

    /** The centre and half-sides of each run's box. */
    private final double[] boxes;

    /**
     * For each cell of a square about the origin, the edges that may be nearest to a point in it, or 0 until that is first
     * asked. They are two ranges, for the two sides of a wall, each packed as {@code (first + 1) * RANGE + count}. A first
     * count of 0 says that they form no two short ranges. Threads may race to fill a cell, and write the same.
     */
    private final @Nullable AtomicLongArray guide;

    private final double cellsPerUnit;

    /**
     * Joins each ring's points by edges.
     *
     * @param guided whether many shapes will be measured against these edges, which repays a guide
     */
    public EdgeIndex(double[] x, double[] y, int[] ringStart, boolean guided) {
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
                double length = Math.sqrt(dx * dx + dy * dy);
                double perLength = 1 / length;
                data[STRIDE * i + 2] = length > 0 ? dx * perLength : 1;
                data[STRIDE * i + 3] = length > 0 ? dy * perLength : 0;
                data[STRIDE * i + 4] = length;
            }
        }
        boolean many = count >= TREE_EDGES;
        int run = many ? TREE_RUN : Math.max(4, (int) Math.sqrt(count / 2.0));
        int[] starts = new int[count / run + ringStart.length + 1];
        int runs = 0;
        for (int r = 0, i = 0; i < count; runs++) {
            // In a tree a run ends with its ring, since the next hole may be anywhere.
            r += many && i == ringStart[r + 1] ? 1 : 0;
            i = Math.min(i + run, many ? ringStart[r + 1] : count);
            starts[runs + 1] = i;
        }
        runStart = starts;
        boxes = new double[4 * runs];
        double reach = 0;
        for (int b = 0; 4 * b < boxes.length; b++) {
            reach = Math.max(reach, Math.max(box(x, b, 0), box(y, b, 1)));
        }
        tree = many ? new BoxTree(boxes) : null;
        guide = guided && !many ? new AtomicLongArray(CELLS * CELLS) : null;
        cellsPerUnit = CELLS / (2.3 * reach);
    }

    public static EdgeIndex of(List<Ring> rings, boolean guided) {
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
        return new EdgeIndex(x, y, ringStart, guided);
    }

    public Cursor cursor() {
        return new Cursor();
    }

    /** How much too high a {@link Cursor#jump} can find the distance of a point within the edges' reach. */
    public double slack() {
        return guide == null ? 0 : Math.sqrt(2) / cellsPerUnit;
    }

    /** Bounds a run along one axis, and returns how far from the origin it reaches. */
    private double box(double[] values, int b, int axis) {
        int end = runStart[b + 1];
        double low = values[next[end - 1]];
        double high = low;
        for (int i = runStart[b]; i < end; i++) {
            // Math.min of doubles costs several instructions, for NaNs that cannot occur here.
            low = values[i] < low ? values[i] : low;
            high = values[i] > high ? values[i] : high;
            if (next[i] != i + 1) {
                low = Math.min(low, values[next[i]]);
                high = Math.max(high, values[next[i]]);
            }
        }
        boxes[4 * b + axis] = (low + high) / 2;
        boxes[4 * b + 2 + axis] = (high - low) / 2;
        return Math.max(-low, high);
    }

    private double along(int edge, double x, double y) {
        int at = STRIDE * edge;
        return (x - data[at]) * data[at + 2] + (y - data[at + 1]) * data[at + 3];
    }

    private double squaredDistance(int edge, double x, double y) {
        int at = STRIDE * edge;
        double half = data[at + 4] / 2;
        double across = (x - data[at]) * data[at + 3] - (y - data[at + 1]) * data[at + 2];
        double beyond = Math.abs(along(edge, x, y) - half) - half;
        beyond += Math.abs(beyond); // Twice its positive part, with no branch to mispredict.
        return across * across + beyond * beyond / 4;
    }

    /** The edge nearest to a point. A good guess saves time. */
    private int nearest(double x, double y, int guess) {
        if (tree != null) {
            return nearest(tree, x, y, guess);
        }
        int nearest = guess;
        double best = squaredDistance(guess, x, y);
        for (int b = 0; 4 * b < boxes.length; b++) {
            if (squaredDistanceToBox(b, x, y) < best) {
                for (int i = runStart[b], end = runStart[b + 1]; i < end; i++) {
                    double candidate = squaredDistance(i, x, y);
                    if (candidate < best) {
                        best = candidate;
                        nearest = i;
                    }
                }
            }
        }
        return nearest;
    }

    private int nearest(BoxTree runs, double x, double y, int guess) {
        int[] nearest = {guess};
        runs.search(x, y, squaredDistance(guess, x, y), (b, before) -> {
            double best = before;
            for (int i = runStart[b]; i < runStart[b + 1]; i++) {
                double candidate = squaredDistance(i, x, y);
                if (candidate < best) {
                    best = candidate;
                    nearest[0] = i;
                }
            }
            return best;
        });
        return nearest[0];
    }

    /** The nearest edge or, for a point more than a cell or two from all of them, one nearly as near. */
    private int nearest(AtomicLongArray cells, double x, double y) {
        int column = Math.max(0, Math.min(CELLS - 1, (int) (x * cellsPerUnit + CELLS / 2.0)));
        int row = Math.max(0, Math.min(CELLS - 1, (int) (y * cellsPerUnit + CELLS / 2.0)));
        long ranges = cells.getOpaque(row * CELLS + column);
        if (ranges == 0) {
            double middle = (CELLS - 1) / 2.0;
            ranges = rangesAround((column - middle) / cellsPerUnit, (row - middle) / cellsPerUnit);
            cells.setOpaque(row * CELLS + column, ranges);
        }
        int one = (int) ranges;
        int other = (int) (ranges >>> Integer.SIZE);
        if (other == 0 && one % RANGE <= 1) {
            return one % RANGE == 0 ? nearest(x, y, one / RANGE - 1) : one / RANGE - 1;
        }
        return (int) (nearestOf(other, x, y, nearestOf(one, x, y, Long.MAX_VALUE)) & (TREE_EDGES - 1));
    }

    /** The edge rides in the low bits of the squared distance, so that taking the least needs no branch. */
    private long nearestOf(int range, double x, double y, long before) {
        long least = before;
        for (int i = range / RANGE - 1, end = i + range % RANGE; i < end; i++) {
            long gain = ((Double.doubleToRawLongBits(squaredDistance(i, x, y)) & -TREE_EDGES) | i) - least;
            least += gain & (gain >> (Long.SIZE - 1));
        }
        return least;
    }

    private long rangesAround(double x, double y) {
        int nearest = nearest(x, y, 0);
        double cells = Math.sqrt(squaredDistance(nearest, x, y)) * cellsPerUnit;
        if (cells > 1.5) {
            return packed(nearest, nearest);
        }
        double limit = (cells + Math.sqrt(2)) / cellsPerUnit;
        int first = -1;
        int last = -1;
        // The ranges part at the widest gap between two such edges.
        int beforeGap = 0;
        int afterGap = 0;
        for (int b = 0; 4 * b < boxes.length; b++) {
            if (squaredDistanceToBox(b, x, y) <= limit * limit) {
                for (int i = runStart[b], end = runStart[b + 1]; i < end; i++) {
                    if (squaredDistance(i, x, y) <= limit * limit) {
                        if (first >= 0 && i - last > Math.max(1, afterGap - beforeGap)) {
                            beforeGap = last;
                            afterGap = i;
                        }
                        first = first < 0 ? i : first;
                        last = i;
                    }
                }
            }
        }
        if (last - first - (afterGap - beforeGap) + 2 >= RANGE) {
            return packed(nearest, nearest - 1);
        }
        return afterGap == 0
                ? packed(first, last)
                : (packed(afterGap, last) << Integer.SIZE) | packed(first, beforeGap);
    }

    private static long packed(int first, int last) {
        return (first + 1L) * RANGE + last - first + 1;
    }

    /** Steps from edge to edge until the point is abreast of one. */
    private int walk(int from, double x, double y) {
        int at = from;
        if (along(at, x, y) < 0) {
            int steps = 0;
            do {
                at = previous[at];
            } while (along(at, x, y) < 0 && ++steps < LONGEST_WALK);
        } else {
            for (int steps = 0; along(at, x, y) > data[STRIDE * at + 4] && steps < LONGEST_WALK; steps++) {
                at = next[at];
            }
        }
        return at;
    }

    private double squaredDistanceToBox(int b, double x, double y) {
        double dx = Math.abs(x - boxes[4 * b]) - boxes[4 * b + 2];
        double dy = Math.abs(y - boxes[4 * b + 1]) - boxes[4 * b + 3];
        dx += Math.abs(dx);
        dy += Math.abs(dy);
        return (dx * dx + dy * dy) / 4;
    }

    /** Rests on the edge that was last found, from which the next point's is usually a step or two away. */
    public final class Cursor {
        public int edge;

        /** The distance to the point, positive outside the material. */
        public double distance;

        /** The unit direction in which {@link #distance} grows. */
        public double normalX;

        public double normalY;

        public boolean guided() {
            return guide != null;
        }

        /** Walks to an edge near the point. Its distance is never less than the true one, and may be much more. */
        public void follow(double x, double y) {
            rest(walk(edge, x, y), x, y);
        }

        /** Finds the nearest edge wherever the cursor was. With a guide, a far point's distance may be a little high. */
        public void jump(double x, double y) {
            rest(guide == null ? nearest(x, y, edge) : nearest(guide, x, y), x, y);
        }

        /** Finds the nearest edge exactly. */
        public void settle(double x, double y) {
            rest(nearest(x, y, edge), x, y);
        }

        /** Follows, and jumps if that ends farther off than {@code nearEnough}. */
        public void find(double x, double y, double nearEnough) {
            follow(x, y);
            if (Math.abs(distance) > nearEnough) {
                int followed = edge;
                double gap = Math.abs(distance);
                jump(x, y);
                if (Math.abs(distance) > gap) {
                    rest(followed, x, y);
                }
            }
        }

        /** How far along its edge the foot of a point lies, from 0 to 1. */
        public double share(double x, double y) {
            return Math.max(0, Math.min(1, along(edge, x, y) / (data[STRIDE * edge + 4] + Double.MIN_NORMAL)));
        }

        private void rest(int on, double x, double y) {
            edge = on;
            int at = STRIDE * on;
            double ux = data[at + 2];
            double uy = data[at + 3];
            double along = along(on, x, y);
            distance = (x - data[at]) * uy - (y - data[at + 1]) * ux;
            normalX = uy;
            normalY = -ux;
            if (along < -1e-12 || along > data[at + 4] + 1e-12) {
                double beyond = along < 0 ? along : along - data[at + 4];
                double across = distance;
                // Past a sharp vertex the two edges disagree about the side, and their sum is right.
                int other = STRIDE * (along < 0 ? previous[on] : next[on]);
                double side = across + (x - data[other]) * data[other + 3] - (y - data[other + 1]) * data[other + 2];
                distance = Math.copySign(Math.sqrt(across * across + beyond * beyond), side);
                normalX = (across * uy + beyond * ux) / distance;
                normalY = (beyond * uy - across * ux) / distance;
            }
        }
    }
}
