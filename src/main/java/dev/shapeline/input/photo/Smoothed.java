package dev.shapeline.input.photo;

/**
 * A field under a Gaussian of one pixel's sigma, kept for the tiles that were asked for. A window holds the tile and the
 * pixels next to it.
 */
final class Smoothed extends Field {
    private static final float MIDDLE = 0.40262f;
    private static final float NEAR = 0.2442f;
    private static final float FAR = 0.05449f;

    final Field source;

    private final float[][] windows;
    private final float[][] shifted = new float[4][Tiles.WINDOW];

    Smoothed(Field source) {
        super(source.tiles);
        this.source = source;
        windows = new float[tiles.count][];
        // Wider than needed at the image's edge, where the tile beside is one of the next row.
        System.arraycopy(source.least, 0, least, 0, tiles.count);
        System.arraycopy(source.most, 0, most, 0, tiles.count);
        widen(1);
        widen(tiles.across);
    }

    private void widen(int step) {
        float[] low = least.clone();
        float[] high = most.clone();
        for (int tile = 0; tile < tiles.count; tile++) {
            int before = tile >= step ? tile - step : tile;
            int after = tile + step < tiles.count ? tile + step : tile;
            least[tile] = Math.min(low[tile], Math.min(low[before], low[after]));
            most[tile] = Math.max(high[tile], Math.max(high[before], high[after]));
        }
    }

    @Override
    float at(int x, int y) {
        return window(tiles.at(x, y))[Tiles.place(x, y)];
    }

    @Override
    float[] window(int tile) {
        return windows[tile] == null ? compute(tile) : windows[tile];
    }

    private float[] compute(int tile) {
        float[] values = source.window(tile).clone();
        blur(values, 1);
        blur(values, Tiles.SPAN);
        windows[tile] = values;
        return values;
    }

    /** In place. The neighbours are copied, since Java 17 vectorises only loops whose arrays share one index. */
    private void blur(float[] values, int step) {
        float[] before = shifted[0];
        float[] after = shifted[1];
        float[] farBefore = shifted[2];
        float[] farAfter = shifted[3];
        System.arraycopy(values, 0, before, step, Tiles.WINDOW - step);
        System.arraycopy(values, step, after, 0, Tiles.WINDOW - step);
        System.arraycopy(values, 0, farBefore, 2 * step, Tiles.WINDOW - 2 * step);
        System.arraycopy(values, 2 * step, farAfter, 0, Tiles.WINDOW - 2 * step);
        for (int i = 0; i < Tiles.WINDOW; i++) {
            values[i] = MIDDLE * values[i] + NEAR * (before[i] + after[i]) + FAR * (farBefore[i] + farAfter[i]);
        }
    }
}
