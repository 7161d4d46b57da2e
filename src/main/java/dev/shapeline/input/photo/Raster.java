package dev.shapeline.input.photo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.ddogleg.struct.DogArray_I32;

/** A photo's pixels by their index, with its edges and with what is taken for its ground so far. For one thread. */
final class Raster {
    final int width;
    final int height;
    final boolean[] edges;
    final boolean[] ground;
    final Colours colours;

    private final Slopes slopes;

    /** {@code least}: the slope of the faintest edge. */
    Raster(Photo photo, Slopes slopes, float least) {
        colours = new Colours(photo, slopes.white);
        this.slopes = slopes;
        width = slopes.width;
        height = slopes.height;
        edges = slopes.edges(least);
        ground = new boolean[edges.length];
    }

    /** The pixels of each region that is not ground. */
    List<DogArray_I32> parts() {
        List<DogArray_I32> parts = new ArrayList<>();
        boolean[] seen = new boolean[edges.length];
        for (int start = 0; start < seen.length; start++) {
            if (!ground[start] && !seen[start]) {
                parts.add(fill(start, seen, i -> !ground[i]));
            }
        }
        return parts;
    }

    Colours.Scale scale(DogArray_I32 part) {
        DogArray_I32 outside = new DogArray_I32();
        DogArray_I32 inside = new DogArray_I32();
        part.forEach(i -> {
            for (int side = 0; side < 4; side++) {
                if (ground[beside(i, side)]) {
                    int back = (side + 2) & 3;
                    outside.add(beside(beside(beside(i, side), side), side));
                    inside.add(beside(beside(beside(i, back), back), back));
                }
            }
        });
        return colours.scale(only(inside, i -> !ground[i]), outside);
    }

    BitMask mask() {
        BitMask mask = new BitMask(width, height);
        for (int y = 0, i = 0; y < height; y++) {
            for (int x = 0; x < width; x++, i++) {
                if (!ground[i]) {
                    mask.set(x, y);
                }
            }
        }
        return mask;
    }

    /** The median of the steepest slopes at or beside some pixels. */
    double steepness(DogArray_I32 pixels) {
        double[] steepest = new double[pixels.size];
        for (int k = 0; k < steepest.length; k++) {
            steepest[k] = slopes.at(pixels.data[k]);
            for (int side = 0; side < 4; side++) {
                steepest[k] = Math.max(steepest[k], slopes.at(beside(pixels.data[k], side)));
            }
        }
        return PixelStatistics.median(steepest);
    }

    /** The open pixels that are joined to the first by their sides. They are marked as seen. */
    DogArray_I32 fill(int first, boolean[] seen, IntPredicate open) {
        DogArray_I32 reached = new DogArray_I32();
        reached.add(first);
        seen[first] = true;
        for (int k = 0; k < reached.size; k++) {
            for (int side = 0; side < 4; side++) {
                int i = beside(reached.data[k], side);
                if (!seen[i] && open.test(i)) {
                    seen[i] = true;
                    reached.add(i);
                }
            }
        }
        return reached;
    }

    DogArray_I32 where(IntPredicate test) {
        DogArray_I32 found = new DogArray_I32();
        for (int i = 0; i < edges.length; i++) {
            if (test.test(i)) {
                found.add(i);
            }
        }
        return found;
    }

    static DogArray_I32 only(DogArray_I32 pixels, IntPredicate test) {
        DogArray_I32 found = new DogArray_I32();
        pixels.forEach(i -> {
            if (test.test(i)) {
                found.add(i);
            }
        });
        return found;
    }

    boolean touchesGround(int i) {
        return touches(i, next -> ground[next]);
    }

    boolean touches(int i, IntPredicate test) {
        return test.test(beside(i, 0)) || test.test(beside(i, 1)) || test.test(beside(i, 2)) || test.test(beside(i, 3));
    }

    boolean isOnFrame(int i) {
        return touches(i, next -> next == i);
    }

    /** The pixel across a side, or at the frame the pixel itself. */
    int beside(int i, int side) {
        return switch (side) {
            case BitMask.TOP -> i < width ? i : i - width;
            case BitMask.BOTTOM -> i + width < edges.length ? i + width : i;
            case BitMask.LEFT -> i % width == 0 ? i : i - 1;
            default -> (i + 1) % width == 0 ? i : i + 1;
        };
    }
}
