package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The very top of a tooth in a row, or the bottom of a groove, as the jaw of a caliper would touch it. On a screw that has
 * rolled it is the nearest one.
 *
 * @param row through that place on the entry, with its normal out of the material
 * @param sign 1 for a crest, and -1 for a root
 */
record Crest(Line row, double pitch, double depth, int sign) implements Landmark {
    private static final int RAYS = 129;
    /** A tooth that has less than this share of the entry's depth is missing. A coarse camera leaves a third. */
    private static final double SHALLOWEST = 0.25;
    /** The middle of a top is that of all that lies within this share of its depth. */
    private static final double TOP = 0.3;

    @Override
    public @Nullable Point find(PosedEdges part) {
        return near(part, 0);
    }

    /** The one that is nearest to a place so far along the row. */
    @Nullable
    Point near(PosedEdges part, double along) {
        double[] offsets = Calipers.along(row, along, pitch, RAYS).offsets(part, 0, 2 * depth);
        // A ray that meets nothing lies beyond the row's end.
        double[] heights = Arrays.stream(offsets)
                .map(offset -> Double.isNaN(offset) ? -depth : sign * offset)
                .toArray();
        int top = RAYS / 4;
        double lowest = heights[top];
        for (int ray = top; ray <= 3 * RAYS / 4; ray++) {
            top = heights[ray] > heights[top] ? ray : top;
            lowest = Math.min(lowest, heights[ray]);
        }
        if (heights[top] - lowest < SHALLOWEST * depth) {
            return null;
        }
        int first = top;
        int last = top;
        while (first > 0 && heights[first - 1] >= heights[top] - TOP * depth) {
            first--;
        }
        while (last < RAYS - 1 && heights[last + 1] >= heights[top] - TOP * depth) {
            last++;
        }
        Heights profile = new Heights(heights, 2 * pitch);
        double middle = (first + last) * profile.step() / 2;
        double level = Math.max(profile.mean(middle, part.noise()), profile.mean(top * profile.step(), part.noise()));
        return row.at(along - pitch + middle, sign * level);
    }

    /** To a crest or a root of the same row, which keeps its number of teeth from this one, or square across to another row. */
    double distance(Crest other, PosedEdges part) {
        Point one = find(part);
        boolean sameRow = row.dx() * other.row.dx() + row.dy() * other.row.dy() > 0;
        Point far = one == null ? null : other.near(part, sameRow ? row.along(one) : 0);
        if (one == null || far == null) {
            return Double.NaN;
        }
        Line axis = Line.through(new Point(other.row.dx(), other.row.dy()), new Point(row.dx(), row.dy()));
        return sameRow ? one.distance(far) : Math.abs(axis.offset(one) - axis.offset(far));
    }
}
