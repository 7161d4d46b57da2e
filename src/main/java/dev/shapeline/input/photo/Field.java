package dev.shapeline.input.photo;

/**
 * A value for each pixel, with bounds for each tile. Most tiles are all background or all part, which their bounds show, so
 * values are computed only along the edges. Loops over whole windows are vectorised by the JIT compiler. For one thread.
 */
abstract class Field {
    final Tiles tiles;
    final float[] least;
    final float[] most;

    Field(Tiles tiles) {
        this.tiles = tiles;
        least = new float[tiles.count];
        most = new float[tiles.count];
    }

    abstract float at(int x, int y);

    /** The values in and about a tile, to be read before the next call. */
    abstract float[] window(int tile);

    final float lowest() {
        float lowest = least[0];
        for (float value : least) {
            lowest = value < lowest ? value : lowest;
        }
        return lowest;
    }

    final float highest() {
        float highest = most[0];
        for (float value : most) {
            highest = value > highest ? value : highest;
        }
        return highest;
    }

    final BitMask above(float level) {
        BitMask mask = new BitMask(tiles.width, tiles.height);
        for (int tile = 0; tile < tiles.count; tile++) {
            if (most[tile] > level) {
                mark(tile, level, mask);
            }
        }
        return mask;
    }

    private void mark(int tile, float level, BitMask mask) {
        float[] values = least[tile] > level ? null : window(tile);
        int left = tiles.left(tile);
        int top = tiles.top(tile);
        long all = (1L << tiles.columns(tile)) - 1;
        for (int y = 0, rows = tiles.rows(tile); y < rows; y++) {
            long bits = values == null ? all : 0;
            for (int x = 0, at = Tiles.place(0, y); values != null && x < Tiles.SIDE; x++) {
                bits |= (long) (Float.floatToRawIntBits(level - values[at + x]) >>> 31) << x;
            }
            mask.add(left, top + y, bits & all);
        }
    }

    /** How far each value is from a level, times a factor. */
    final Field from(float level, float factor) {
        Field source = this;
        float[] scratch = new float[Tiles.WINDOW];
        Field scaled = new Field(tiles) {
            @Override
            float at(int x, int y) {
                return factor * (source.at(x, y) - level);
            }

            @Override
            float[] window(int tile) {
                float[] values = source.window(tile);
                for (int i = 0; i < Tiles.WINDOW; i++) {
                    scratch[i] = factor * (values[i] - level);
                }
                return scratch;
            }
        };
        for (int tile = 0; tile < tiles.count; tile++) {
            scaled.least[tile] = factor * ((factor < 0 ? most : least)[tile] - level);
            scaled.most[tile] = factor * ((factor < 0 ? least : most)[tile] - level);
        }
        return scaled;
    }
}
