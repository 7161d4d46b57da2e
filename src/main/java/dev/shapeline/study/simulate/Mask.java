package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A binary image of rings, just large enough to hold them. The centre of a pixel has whole coordinates. */
final class Mask {
    private static final byte PART = 1;
    private static final byte TRACED = 2;

    private final int left;
    private final int top;
    private final int width;
    private final byte[] pixels;

    /** Sets the pixels whose centres are enclosed, by the even-odd rule. */
    Mask(List<Ring> rings) {
        double minX = Double.POSITIVE_INFINITY;
        double minY = Double.POSITIVE_INFINITY;
        double maxX = Double.NEGATIVE_INFINITY;
        double maxY = Double.NEGATIVE_INFINITY;
        for (Ring ring : rings) {
            for (int i = 0; i < ring.size(); i++) {
                minX = Math.min(minX, ring.x(i));
                minY = Math.min(minY, ring.y(i));
                maxX = Math.max(maxX, ring.x(i));
                maxY = Math.max(maxY, ring.y(i));
            }
        }
        left = (int) Math.floor(minX) - 2;
        top = (int) Math.floor(minY) - 2;
        width = (int) (maxX - left) + 4;
        pixels = new byte[Math.multiplyExact(width, (int) (maxY - top) + 4)];
        rings.forEach(this::markCrossings);
        for (int i = 1; i < pixels.length; i++) {
            pixels[i] ^= pixels[i - 1];
        }
    }

    /** Toggles the first pixel to the right of each place where the ring crosses a row. */
    private void markCrossings(Ring ring) {
        for (int i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
            double slope = (ring.x(j) - ring.x(i)) / (ring.y(j) - ring.y(i));
            double end = Math.max(ring.y(i), ring.y(j));
            for (int y = (int) Math.ceil(Math.min(ring.y(i), ring.y(j))); y < end; y++) {
                int x = (int) Math.ceil(ring.x(i) + (y - ring.y(i)) * slope);
                pixels[(y - top) * width + x - left] ^= PART;
            }
        }
    }

    /**
     * Every border as the 8-connected chain of the part's own pixels along it, as Suzuki and Abe (1985) define it. An
     * outer border has a negative signed area, and that of a hole a positive one. Call it once.
     */
    List<Ring> borders() {
        List<Ring> borders = new ArrayList<>();
        for (int i = 1; i < pixels.length; i++) {
            if (pixels[i] == PART && pixels[i - 1] == 0) {
                borders.add(follow(i));
            }
        }
        return borders;
    }

    /** Walks with the background on the right, from a pixel that has it to the west. */
    private Ring follow(int start) {
        int[] steps = {width, -1, -width, 1};
        double[] xy = new double[4096];
        int count = 0;
        int pixel = start;
        int heading = 0;
        do {
            if (heading == 0) {
                pixels[pixel] = TRACED;
            }
            int ahead = pixel + steps[heading];
            int right = (heading + 1) % 4;
            int next = pixel;
            if (pixels[ahead + steps[right]] != 0) {
                next = ahead + steps[right];
                heading = right;
            } else if (pixels[ahead] != 0) {
                next = ahead;
            } else {
                heading = (heading + 3) % 4;
            }
            if (next != pixel) {
                xy = 2 * count == xy.length ? Arrays.copyOf(xy, 2 * xy.length) : xy;
                int row = pixel / width;
                xy[2 * count] = left + pixel % width;
                xy[2 * count++ + 1] = top + row;
            }
            pixel = next;
        } while (pixel != start || heading != 0);
        return Ring.ofPrefix(xy, count);
    }
}
