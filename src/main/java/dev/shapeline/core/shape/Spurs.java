package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;

/** Removes the vertices that add nothing to the region a ring encloses. */
final class Spurs {
    /** The sine of a turn too slight to be meant. */
    private static final double STRAIGHT = 1e-7;

    private Spurs() {}

    /**
     * Drops repeated vertices, those in the middle of straight edges, and stretches that run out and back within {@code
     * epsilon} of one line. What is left of a ring without area may have fewer than three vertices.
     */
    static Ring remove(Ring ring, double epsilon) {
        Ring corners = withoutStraightVertices(ring);
        Ring trimmed = withoutSpurs(corners, epsilon);
        return trimmed.size() == corners.size() ? corners : withoutStraightVertices(trimmed);
    }

    private static Ring withoutSpurs(Ring ring, double epsilon) {
        double limit = epsilon * epsilon;
        double[] xy = new double[2 * ring.size()];
        int end = 0;
        for (int i = 0; i < ring.size(); i++) {
            xy[end] = ring.x(i);
            xy[end + 1] = ring.y(i);
            int added = end;
            while (end >= 4 && turnsBack(xy, end - 4, end - 2, added, limit)) {
                end -= 2;
            }
            if (end == 0 || !coincide(xy, end - 2, added, limit)) {
                xy[end++] = ring.x(i);
                xy[end++] = ring.y(i);
            }
        }
        int start = 0;
        while (end - start >= 6) {
            if (coincide(xy, end - 2, start, limit) || turnsBack(xy, end - 4, end - 2, start, limit)) {
                end -= 2;
            } else if (turnsBack(xy, end - 2, start, start + 2, limit)) {
                start += 2;
            } else {
                break;
            }
        }
        return end - start == xy.length ? ring : Ring.wrap(Arrays.copyOfRange(xy, start, end));
    }

    /** Keeps both of two equal vertices, since either may be a corner. */
    private static Ring withoutStraightVertices(Ring ring) {
        int n = ring.size();
        if (n < 3) {
            return ring;
        }
        double[] xy = new double[2 * n];
        int kept = 0;
        double inX = ring.x(0) - ring.x(n - 1);
        double inY = ring.y(0) - ring.y(n - 1);
        for (int i = 0; i < n; i++) {
            int next = i + 1 == n ? 0 : i + 1;
            double outX = ring.x(next) - ring.x(i);
            double outY = ring.y(next) - ring.y(i);
            xy[2 * kept] = ring.x(i);
            xy[2 * kept + 1] = ring.y(i);
            // The sign bit, since a branch on a staircase is a coin toss for the processor.
            double bend = Math.abs(inX * outY - inY * outX) - STRAIGHT * (inX * outX + inY * outY);
            kept += (int) (~Double.doubleToRawLongBits(bend) >>> 63);
            inX = outX;
            inY = outY;
        }
        return kept == n || kept < 3 ? ring : Ring.ofPrefix(xy, kept);
    }

    private static boolean coincide(double[] xy, int a, int b, double limit) {
        double dx = xy[b] - xy[a];
        double dy = xy[b + 1] - xy[a + 1];
        return dx * dx + dy * dy <= limit;
    }

    private static boolean turnsBack(double[] xy, int a, int b, int c, double limit) {
        double inX = xy[b] - xy[a];
        double inY = xy[b + 1] - xy[a + 1];
        double outX = xy[c] - xy[b];
        double outY = xy[c + 1] - xy[b + 1];
        if (inX * outX + inY * outY >= 0) {
            return false;
        }
        double cross = inX * outY - inY * outX;
        return cross * cross <= limit * Math.max(inX * inX + inY * inY, outX * outX + outY * outY);
    }
}
