package dev.shapeline.core.part.follow;

import java.util.List;

/** What the camera sees, in pixels. A set of its sides is a mask, with a bit for each of {@link #OUTWARDS}. */
public record Field(double left, double top, double right, double bottom) {
    static final List<Shift> OUTWARDS = List.of(new Shift(1, 0), new Shift(0, 1), new Shift(-1, 0), new Shift(0, -1));

    /** A move heads for a side when this share of it points there. A belt that runs askew by 15 degrees does not. */
    private static final double HEADING = 0.3;

    static Field around(Blob blob, Shift centre) {
        return new Field(
                centre.x() - blob.reach(2),
                centre.y() - blob.reach(3),
                centre.x() + blob.reach(0),
                centre.y() + blob.reach(1));
    }

    /** The sides that a move heads for. One of under half a pixel heads nowhere. */
    static int sidesAhead(Shift move) {
        int sides = 0;
        for (int side = 0; side < OUTWARDS.size() && move.length() >= 0.5; side++) {
            sides |= move.direction().dot(OUTWARDS.get(side)) > HEADING ? 1 << side : 0;
        }
        return sides;
    }

    /** The sides that a box comes within a margin of, or crosses. */
    int sidesTouched(Field box, double margin) {
        return (box.right >= right - margin ? 1 : 0)
                | (box.bottom >= bottom - margin ? 2 : 0)
                | (box.left <= left + margin ? 4 : 0)
                | (box.top <= top + margin ? 8 : 0);
    }

    boolean meets(Field box, double margin) {
        return box.left <= right + margin
                && box.right >= left - margin
                && box.top <= bottom + margin
                && box.bottom >= top - margin;
    }

    Field with(Field box) {
        return new Field(
                Math.min(left, box.left),
                Math.min(top, box.top),
                Math.max(right, box.right),
                Math.max(bottom, box.bottom));
    }

    double diagonal() {
        return Math.hypot(right - left, bottom - top);
    }
}
