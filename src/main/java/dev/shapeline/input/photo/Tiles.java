package dev.shapeline.input.photo;

/**
 * An image divided into squares. A tile's window is its pixels with a margin, row by row in an array of {@link #WINDOW}.
 */
final class Tiles {
    static final int SIDE = 16;
    /** Two pixels for smoothing, and one to look at a smoothed pixel's neighbours. */
    static final int MARGIN = 3;

    static final int SPAN = SIDE + 2 * MARGIN;
    static final int WINDOW = SPAN * SPAN;

    private static final int SHIFT = Integer.numberOfTrailingZeros(SIDE);

    final int width;
    final int height;
    final int across;
    final int count;

    Tiles(int width, int height) {
        this.width = width;
        this.height = height;
        across = (width + SIDE - 1) / SIDE;
        count = across * ((height + SIDE - 1) / SIDE);
    }

    int at(int x, int y) {
        return (y >> SHIFT) * across + (x >> SHIFT);
    }

    int left(int tile) {
        return tile % across * SIDE;
    }

    int top(int tile) {
        return tile / across * SIDE;
    }

    /** Fewer than {@link #SIDE} at the image's edge. */
    int columns(int tile) {
        return Math.min(SIDE, width - left(tile));
    }

    int rows(int tile) {
        return Math.min(SIDE, height - top(tile));
    }

    /** Where a pixel stands in the window of its own tile. */
    static int place(int x, int y) {
        return ((y & (SIDE - 1)) + MARGIN) * SPAN + (x & (SIDE - 1)) + MARGIN;
    }
}
