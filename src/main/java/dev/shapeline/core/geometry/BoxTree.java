package dev.shapeline.core.geometry;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.shape.fractal.HilbertCode;

/** A bounding-volume hierarchy over many short runs of edges, so that a search reads about the logarithm of their number. */
final class BoxTree {
    /** Takes a run whose box is nearer than the best so far, and gives the squared distance that is best now. */
    interface Visitor {
        double visit(int run, double best);
    }

    /** Node n has the children 2n and 2n + 1; the leaves are the runs in {@link #order}. */
    private final double[] nodes;

    private final int[] order;
    private final int firstLeaf;

    /** {@code boxes} has the centre and the half-sides of each run. */
    BoxTree(double[] boxes) {
        int count = boxes.length / 4;
        Envelope all = new Envelope();
        for (int b = 0; b < count; b++) {
            all.expandToInclude(boxes[4 * b], boxes[4 * b + 1]);
        }
        double perCell = ((1 << (HilbertCode.MAX_LEVEL - 1)) - 1) / Math.max(all.maxExtent(), Double.MIN_NORMAL);
        order = IntStream.range(0, count)
                .mapToLong(b -> ((long) HilbertCode.encode(
                                        HilbertCode.MAX_LEVEL - 1,
                                        (int) ((boxes[4 * b] - all.getMinX()) * perCell),
                                        (int) ((boxes[4 * b + 1] - all.getMinY()) * perCell))
                                << Integer.SIZE)
                        | b)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        firstLeaf = Integer.highestOneBit(2 * count - 1);
        nodes = new double[8 * firstLeaf];
        Arrays.fill(nodes, Double.POSITIVE_INFINITY);
        // A node holds the least x and y, and the negated greatest, so that an empty one is infinitely far.
        for (int node = firstLeaf + count - 1; node >= 1; node--) {
            for (int side = 0; side < 4; side++) {
                int box = node < firstLeaf ? -1 : 4 * order[node - firstLeaf] + side % 2;
                nodes[4 * node + side] = box < 0
                        ? Math.min(nodes[8 * node + side], nodes[8 * node + 4 + side])
                        : (side < 2 ? boxes[box] : -boxes[box]) - boxes[box + 2];
            }
        }
    }

    /** Visits the runs that may hold an edge nearer than {@code best}, the more likely first. */
    void search(double x, double y, double best, Visitor visitor) {
        search(1, x, y, best, visitor);
    }

    private double search(int node, double x, double y, double best, Visitor visitor) {
        if (node >= firstLeaf) {
            return visitor.visit(order[node - firstLeaf], best);
        }
        double left = squaredDistance(2 * node, x, y);
        double right = squaredDistance(2 * node + 1, x, y);
        int nearer = left <= right ? 2 * node : 2 * node + 1;
        double found = Math.min(left, right) < best ? search(nearer, x, y, best, visitor) : best;
        return Math.max(left, right) < found ? search(nearer ^ 1, x, y, found, visitor) : found;
    }

    private double squaredDistance(int node, double x, double y) {
        double dx = Math.max(0, Math.max(nodes[4 * node] - x, x + nodes[4 * node + 2]));
        double dy = Math.max(0, Math.max(nodes[4 * node + 1] - y, y + nodes[4 * node + 3]));
        return dx * dx + dy * dy;
    }
}
