package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;

/** Measures how much of a ring crosses itself, from its winding number along a few horizontal lines. */
final class Winding {
    private static final int LINES = 24;

    private Winding() {}

    /** The share of the covered area whose winding number is not the prevailing one: 0 for a simple ring. */
    static double crossedShare(Ring ring, Box box) {
        double perLine = LINES / (box.maxY() - box.minY());
        double width = box.maxX() - box.minX();
        if (!Double.isFinite(perLine) || width == 0) {
            return 0;
        }
        // A crossing is its line, its place along the line and its direction, packed so that they sort in that order.
        long[] crossings = new long[4 * LINES];
        int count = 0;
        int n = ring.size();
        double from = (ring.y(n - 1) - box.minY()) * perLine + 0.5;
        for (int i = 0, previous = n - 1; i < n; previous = i++) {
            double to = (ring.y(i) - box.minY()) * perLine + 0.5;
            for (int line = Math.min((int) from, (int) to) + 1; line <= Math.max((int) from, (int) to); line++) {
                double x = ring.x(previous) + (line - from) / (to - from) * (ring.x(i) - ring.x(previous));
                long place = (long) ((x - box.minX()) / width * (1 << 30));
                if (count == crossings.length) {
                    crossings = Arrays.copyOf(crossings, 2 * count);
                }
                crossings[count++] = ((long) line << 33) + (place << 1) + (to > from ? 1 : 0);
            }
            from = to;
        }
        Arrays.sort(crossings, 0, count);

        long forwards = 0;
        long backwards = 0;
        long covered = 0;
        int winding = 0;
        for (int i = 0; i + 1 < count; i++) {
            winding += (crossings[i] & 1) == 1 ? 1 : -1;
            long length = (crossings[i + 1] >> 1) - (crossings[i] >> 1);
            forwards += winding == 1 ? length : 0;
            backwards += winding == -1 ? length : 0;
            covered += winding != 0 ? length : 0;
        }
        return covered < 1 << 16 ? 0 : 1 - (double) Math.max(forwards, backwards) / covered;
    }
}
