package dev.shapeline.core.match.fit;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A k-d tree that gives its points in order of distance from a probe, for as long as the caller wants more (Hjaltason
 * and Samet, 1999). A coordinate that is NaN, in a point or in the probe, is unknown and adds nothing to a distance.
 * Immutable; an {@link Order} is for one thread.
 */
public final class KdTree {
    private static final int LEAF = 16;

    /**
     * In a tree of more points, an {@link Order} takes a box to be twice as far as it is (Arya and Mount, 1993), so a
     * point may come before one that is down to half as far. With a million entries that saves 40% of a decision's time.
     */
    public static final int MOST_IN_EXACT_ORDER = 4096;

    private final int dimensions;

    /** Each position's index among the points as they were given. */
    private final int[] original;

    private final float[] coordinates;

    /** Node n has the children 2n and 2n + 1, and the root is 1. Its box stands at {@code n * dimensions}. */
    private final float[] low;

    private final float[] high;
    private final int firstLeaf;

    public KdTree(float[][] points) {
        dimensions = points.length == 0 ? 0 : points[0].length;
        firstLeaf = Integer.highestOneBit(Math.max(1, 2 * ((points.length + LEAF - 1) / LEAF) - 1));
        original = new int[points.length];
        Arrays.setAll(original, i -> i);
        low = new float[2 * firstLeaf * dimensions];
        high = new float[low.length];
        coordinates = new float[points.length * dimensions];
        gather(points);
        for (int width = 1; width < firstLeaf; width *= 2) {
            IntStream.range(width, 2 * width).parallel().forEach(node -> split(start(node), end(node)));
        }
        gather(points);
        for (int node = 2 * firstLeaf - 1; node >= 1; node--) {
            bound(node);
        }
    }

    /** Lays the points side by side, in their present order. */
    private void gather(float[][] points) {
        for (int at = 0; at < points.length; at++) {
            System.arraycopy(points[original[at]], 0, coordinates, at * dimensions, dimensions);
        }
    }

    public Order nearest(float[] probe) {
        return new Order(probe);
    }

    /** Gives the index of each point within a distance of a probe, in no order. */
    public void within(float[] probe, double distance, IntConsumer found) {
        within(1, probe, distance, found);
    }

    private void within(int node, float[] probe, double distance, IntConsumer found) {
        if (Math.sqrt(toBox(probe, node)) > distance) {
            return;
        }
        if (node < firstLeaf) {
            within(2 * node, probe, distance, found);
            within(2 * node + 1, probe, distance, found);
            return;
        }
        for (int at = start(node), end = end(node); at < end; at++) {
            if (Math.sqrt(squaredDistance(probe, coordinates, at * dimensions)) <= distance) {
                found.accept(original[at]);
            }
        }
    }

    private float toBox(float[] probe, int node) {
        float sum = 0;
        for (int d = 0; d < dimensions; d++) {
            float below = low[node * dimensions + d] - probe[d];
            float above = probe[d] - high[node * dimensions + d];
            float gap = ((below + Math.abs(below)) + (above + Math.abs(above))) / 2;
            sum += Float.isNaN(gap) ? 0 : gap * gap;
        }
        return sum;
    }

    /** From a probe to the point that starts at {@code offset}. */
    public static float squaredDistance(float[] probe, float[] points, int offset) {
        float sum = 0;
        for (int d = 0; d < probe.length; d++) {
            float gap = probe[d] - points[offset + d];
            sum += Float.isNaN(gap) ? 0 : gap * gap;
        }
        return sum;
    }

    /** The nodes of one depth share the positions evenly. */
    private int start(int node) {
        int width = Integer.highestOneBit(node);
        return (int) ((long) original.length * (node - width) / width);
    }

    private int end(int node) {
        int width = Integer.highestOneBit(node);
        return (int) ((long) original.length * (node - width + 1) / width);
    }

    /** Sorts a range along the axis on which a sample of it varies most. The coordinates are still in the given order. */
    private void split(int from, int to) {
        double[] sums = new double[dimensions];
        double[] squares = new double[dimensions];
        int count = 0;
        for (int at = from; at < to; at += 1 + (to - from) / 32, count++) {
            for (int d = 0; d < dimensions; d++) {
                double value = coordinates[original[at] * dimensions + d];
                sums[d] += value;
                squares[d] += value * value;
            }
        }
        int axis = 0;
        double widest = 0;
        for (int d = 0; d < dimensions; d++) {
            if (squares[d] - sums[d] * sums[d] / count > widest) {
                widest = squares[d] - sums[d] * sums[d] / count;
                axis = d;
            }
        }
        long[] keys = new long[to - from];
        for (int at = from; at < to; at++) {
            int bits = Float.floatToIntBits(coordinates[original[at] * dimensions + axis]);
            keys[at - from] = ((long) (bits ^ ((bits >> 31) >>> 1)) << 32) | original[at];
        }
        Arrays.sort(keys);
        for (int at = from; at < to; at++) {
            original[at] = (int) keys[at - from];
        }
    }

    /** Math.min and Math.max pass NaN on, so a box is unknown along any axis on which one of its points is. */
    private void bound(int node) {
        for (int d = 0; d < dimensions; d++) {
            float least = Float.POSITIVE_INFINITY;
            float most = Float.NEGATIVE_INFINITY;
            if (node < firstLeaf) {
                least = Math.min(low[2 * node * dimensions + d], low[(2 * node + 1) * dimensions + d]);
                most = Math.max(high[2 * node * dimensions + d], high[(2 * node + 1) * dimensions + d]);
            } else {
                for (int at = start(node), end = end(node); at < end; at++) {
                    least = Math.min(least, coordinates[at * dimensions + d]);
                    most = Math.max(most, coordinates[at * dimensions + d]);
                }
            }
            low[node * dimensions + d] = least;
            high[node * dimensions + d] = most;
        }
    }

    /** The points in order of distance, equals in the order that they were given; in a large tree, nearly so. */
    public final class Order {
        private static final int POINT = 1 << 30;

        private final float[] probe;
        private final float slack = original.length > MOST_IN_EXACT_ORDER ? 2 * 2 : 1;

        /** A binary heap of squared distances, each above a node or, flagged by POINT, a point's index. */
        private long[] heap = new long[128];

        private int size;

        private Order(float[] probe) {
            this.probe = probe;
            push(0, 1);
        }

        /** The distance of the point that {@link #next} would give, or infinity when none is left. */
        public double distance() {
            while (size > 0 && ((int) heap[0] & POINT) == 0) {
                open(pop());
            }
            return size == 0 ? Double.POSITIVE_INFINITY : Math.sqrt(Float.intBitsToFloat((int) (heap[0] >>> 32)));
        }

        public boolean hasNext() {
            return distance() < Double.POSITIVE_INFINITY;
        }

        /** The index of the next point. Call it only after {@link #distance} or {@link #hasNext} has shown one. */
        public int next() {
            return pop() & ~POINT;
        }

        private void open(int node) {
            if (node < firstLeaf) {
                push(slack * toBox(probe, 2 * node), 2 * node);
                push(slack * toBox(probe, 2 * node + 1), 2 * node + 1);
                return;
            }
            for (int at = start(node), end = end(node); at < end; at++) {
                push(squaredDistance(probe, coordinates, at * dimensions), POINT | original[at]);
            }
        }

        private void push(float squaredDistance, int item) {
            if (size == heap.length) {
                heap = Arrays.copyOf(heap, 4 * size);
            }
            long key = ((long) Float.floatToRawIntBits(squaredDistance) << 32) | item;
            int at = size++;
            for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2) {
                heap[at] = heap[(at - 1) / 2];
            }
            heap[at] = key;
        }

        private int pop() {
            int item = (int) heap[0];
            long key = heap[--size];
            int at = 0;
            for (int child = 1; child < size; child = 2 * at + 1) {
                child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
                if (heap[child] >= key) {
                    break;
                }
                heap[at] = heap[child];
                at = child;
            }
            heap[at] = key;
            return item;
        }
    }
}
