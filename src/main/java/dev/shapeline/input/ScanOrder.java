package dev.shapeline.input;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.ReadOptions;
import java.util.function.IntToDoubleFunction;

/**
 * Recognises pixels that are listed row by row, as NumPy's argwhere and ImageJ's "Save XY Coordinates" do. Joined in that
 * order they make a zigzag, which may hardly cross itself, and so would pass for an outline.
 */
final class ScanOrder {
    /** Fewer rows can be sorted by chance, and are judged as any other outline. */
    private static final int FEWEST_ROWS = 8;

    /** The way back to the start of the next row is longer than this many rows. The tooth of a saw is far shallower. */
    private static final double FLYBACK = 5;

    private ScanOrder() {}

    /**
     * Warns of such a query, which still gets its answer.
     *
     * @throws InputException for such a shape that is to be taught
     */
    static Shape checked(String place, Shape shape, ReadOptions options) {
        Ring ring = shape.outline();
        if (isRaster(ring.size(), ring::y, ring::x) || isRaster(ring.size(), ring::x, ring::y)) {
            String message = place
                    + ": the points are in scan order, row by row or column by column: list them in their order along the outline";
            if (options.teaching()) {
                throw new InputException(message);
            }
            options.warnings().accept(message);
        }
        return shape;
    }

    /** Whether the rows only rise or only fall, and many begin with a long way back. The last point may repeat the first. */
    private static boolean isRaster(int size, IntToDoubleFunction row, IntToDoubleFunction column) {
        double way = 0;
        double sweep = 0;
        double back = 0;
        int rows = 0;
        for (int i = 1; i < size - 1; i++) {
            double down = row.applyAsDouble(i) - row.applyAsDouble(i - 1);
            double along = column.applyAsDouble(i) - column.applyAsDouble(i - 1);
            if (down * way < 0) {
                return false;
            } else if (down == 0) {
                sweep += Math.signum(along);
            } else {
                way = down;
                rows++;
                back += Math.abs(along) > FLYBACK * Math.abs(down) ? Math.signum(along) : 0;
            }
        }
        return sweep * back < 0 && Math.min(Math.abs(back), Math.abs(sweep)) >= Math.max(FEWEST_ROWS, rows / 4.0);
    }
}
