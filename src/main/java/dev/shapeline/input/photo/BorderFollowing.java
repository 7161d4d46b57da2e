package dev.shapeline.input.photo;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.PointBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ddogleg.struct.DogArray_I32;

/**
 * The borders of a mask's regions through the centres of their own pixels (Suzuki and Abe, 1985). It marks the ends of runs
 * and not pixels, so its work follows the length of the borders.
 */
final class BorderFollowing implements BitMask.SideVisitor {
    private final BitMask mask;
    private final int left;
    private final int top;
    /** Where each run starts and ends, row by row, and where each row's begin. */
    private final DogArray_I32 ends = new DogArray_I32();

    private final int[] rowStart;
    /** For each end of a run, the region whose border has passed it, counted from 1. */
    private final int[] regionAt;

    private final PointBuffer points = new PointBuffer();
    private int region;
    private int lastX;
    private int lastY;

    private BorderFollowing(BitMask mask, int left, int top) {
        this.mask = mask;
        this.left = left;
        this.top = top;
        rowStart = new int[mask.height + 1];
        mask.forEachRunEnd((x, y) -> {
            ends.add(x);
            rowStart[y + 1]++;
        });
        for (int y = 0; y < mask.height; y++) {
            rowStart[y + 1] += rowStart[y];
        }
        regionAt = new int[ends.size];
    }

    /** Every region of a mask whose first pixel is at (left, top), with all its holes, from the top down. */
    static List<Part> regions(BitMask mask, int left, int top) {
        return new BorderFollowing(mask, left, top).regions();
    }

    /** An outline is first met at the start of a run, and a hole at the end of one whose start is known. */
    private List<Part> regions() {
        List<Part> regions = new ArrayList<>();
        for (int y = 0; y < mask.height; y++) {
            for (int i = rowStart[y]; i < rowStart[y + 1]; i += 2) {
                if (regionAt[i] == 0) {
                    region = regions.size() + 1;
                    regions.add(new Part(ring(ends.data[i], y, BitMask.TOP), new ArrayList<>()));
                }
                if (regionAt[i + 1] == 0) {
                    region = regionAt[i];
                    regions.get(region - 1).holes().add(ring(ends.data[i + 1], y - 1, BitMask.BOTTOM));
                }
            }
        }
        return regions;
    }

    /** A pixel is added as the border leaves it, so the first is not repeated at the end. */
    private Ring ring(int x, int y, int side) {
        lastX = x;
        lastY = y;
        mask.follow(x, y, side, this);
        if (points.size() == 0 || lastX != x || lastY != y) {
            points.add(left + lastX, top + lastY);
        }
        return points.take();
    }

    @Override
    public void visit(int x, int y, int side) {
        if (x != lastX || y != lastY) {
            points.add(left + lastX, top + lastY);
            lastX = x;
            lastY = y;
        }
        if (side == BitMask.LEFT || side == BitMask.RIGHT) {
            int end = side == BitMask.LEFT ? x : x + 1;
            regionAt[Arrays.binarySearch(ends.data, rowStart[y], rowStart[y + 1], end)] = region;
        }
    }
}
