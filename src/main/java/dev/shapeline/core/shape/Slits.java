package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;
import java.util.List;

/** Finds the holes that a format without holes writes as part of the outline, reached through a slit of no width. */
final class Slits {
    private Slits() {}

    /**
     * Moves each loop that returns to an earlier vertex and turns against the outline into {@code holes}. A loop that
     * turns with the outline is a lobe on a thin neck, and stays.
     *
     * @return the outline, with a spur where each slit was
     */
    static Ring cut(Ring outline, double epsilon, List<Ring> holes) {
        if (!mayRepeatAVertex(outline, epsilon)) {
            return outline;
        }
        int n = outline.size();
        int first = outline.farthestFrom(outline.point(0)); // On the convex hull, so not on a hole.
        double direction = Math.signum(outline.signedArea());
        double[] xy = new double[2 * n];
        double[] swept = new double[n];
        int[] lastVisit = new int[Integer.highestOneBit(n) * 4];
        long[] cells = new long[n];
        double perCell = 1 / epsilon;
        int size = 0;
        for (int step = 0; step < n; step++) {
            int i = first + step < n ? first + step : first + step - n;
            double x = outline.x(i) - outline.x(first);
            double y = outline.y(i) - outline.y(first);
            xy[2 * size] = outline.x(i);
            xy[2 * size + 1] = outline.y(i);
            if (size > 0) {
                swept[size] = swept[size - 1]
                        + (xy[2 * size - 2] - outline.x(first)) * y
                        - (xy[2 * size - 1] - outline.y(first)) * x;
            }
            long cell = cell(outline, i, perCell);
            int slot = (int) (cell >>> 40) & (lastVisit.length - 1);
            while (lastVisit[slot] != 0 && cells[lastVisit[slot] - 1] != cell) {
                slot = (slot + 1) & (lastVisit.length - 1);
            }
            int earlier = lastVisit[slot] - 1;
            if (earlier >= 0 && earlier < size && direction * (swept[size] - swept[earlier]) < -epsilon * epsilon) {
                holes.add(Ring.wrap(Arrays.copyOfRange(xy, 2 * earlier, 2 * size)));
                size = earlier + 1;
            } else {
                cells[size] = cell;
                lastVisit[slot] = ++size;
            }
        }
        return size == n ? outline : Ring.ofPrefix(xy, size);
    }

    /** A quick test that most outlines fail: whether the cells of two vertices have the same short hash. */
    private static boolean mayRepeatAVertex(Ring outline, double epsilon) {
        int[] seen = new int[Integer.highestOneBit(outline.size()) * 8];
        double perCell = 1 / epsilon;
        for (int i = 0; i < outline.size(); i++) {
            long cell = cell(outline, i, perCell);
            int mark = (int) (cell >>> 16) | 1;
            int slot = (int) (cell >>> 40) & (seen.length - 1);
            for (; seen[slot] != 0; slot = (slot + 1) & (seen.length - 1)) {
                if (seen[slot] == mark) {
                    return true;
                }
            }
            seen[slot] = mark;
        }
        return false;
    }

    /** A vertex's cell, mixed so that its high bits make a hash. Adding the large number rounds to a whole one. */
    private static long cell(Ring ring, int i, double perCell) {
        long column = Double.doubleToRawLongBits((ring.x(i) - ring.x(0)) * perCell + 0x1.8p52);
        long row = Double.doubleToRawLongBits((ring.y(i) - ring.y(0)) * perCell + 0x1.8p52);
        return ((column << Integer.SIZE) + row) * 0x9E3779B97F4A7C15L;
    }
}
