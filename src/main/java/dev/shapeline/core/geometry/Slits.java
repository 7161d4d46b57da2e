package dev.shapeline.core.geometry;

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
            long cell = ((long) Math.rint(x * perCell) << 32) + (long) Math.rint(y * perCell);
            int slot = (int) ((cell * 0x9E3779B97F4A7C15L) >>> 40) & (lastVisit.length - 1);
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
}
