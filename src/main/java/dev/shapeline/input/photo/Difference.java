package dev.shapeline.input.photo;

/**
 * How far a photo is from its light, positive on parts. A dark part takes away a share of the light, whatever its strength;
 * a light part adds to it.
 */
final class Difference extends Field {
    private final Plane photo;
    private final Field light;
    private final float sign;
    /** The difference is divided by the light, but by no less than this. */
    private final float dim;

    /** Those that were asked for. They lie along the edges, whose pixels are read again and again. */
    private final float[][] windows;

    Difference(Plane photo, Field light) {
        super(photo.tiles);
        this.photo = photo;
        this.light = light;
        windows = new float[tiles.count][];
        boolean darker = partsAreDarker(photo, light);
        sign = darker ? 1 : -1;
        dim = Math.max(darker ? light.highest() / 3 : Math.max(photo.highest(), light.highest()), Float.MIN_NORMAL);
        for (int tile = 0; tile < tiles.count; tile++) {
            // The difference moves one way with the photo, and one way with the light.
            float near = (darker ? photo.most : photo.least)[tile];
            float far = (darker ? photo.least : photo.most)[tile];
            least[tile] = Math.min(of(near, light.least[tile]), of(near, light.most[tile]));
            most[tile] = Math.max(of(far, light.least[tile]), of(far, light.most[tile]));
        }
    }

    private static boolean partsAreDarker(Plane photo, Field light) {
        int stride = PixelStatistics.stride(photo.image);
        double skew = 0;
        for (int y = 0, i = 0; y < photo.tiles.height; y++) {
            for (int x = PixelStatistics.firstInRow(y, stride); x < photo.tiles.width; x += stride) {
                double by = light.at(x, y) - photo.lattice[i++];
                skew += by * by * by;
            }
        }
        return skew > 0;
    }

    @Override
    float at(int x, int y) {
        float[] window = windows[tiles.at(x, y)];
        return window == null ? of(photo.at(x, y), light.at(x, y)) : window[Tiles.place(x, y)];
    }

    @Override
    float[] window(int tile) {
        return windows[tile] == null ? compute(tile) : windows[tile];
    }

    private float[] compute(int tile) {
        float[] values = photo.window(tile).clone();
        float[] lit = light.window(tile);
        for (int i = 0; i < Tiles.WINDOW; i++) {
            values[i] = of(values[i], lit[i]);
        }
        windows[tile] = values;
        return values;
    }

    /** What the difference would be at a pixel of this grey. */
    float ofGrey(int x, int y, float grey) {
        return of(grey, light.at(x, y));
    }

    /** The grey that would give a pixel this difference. */
    float greyOf(int x, int y, float difference) {
        float lit = light.at(x, y);
        return lit - sign * difference * Math.max(lit, dim);
    }

    private float of(float seen, float lit) {
        return sign * (lit - seen) / Math.max(lit, dim);
    }
}
