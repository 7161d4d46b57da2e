package dev.shapeline.input.photo;

/** A quadratic surface over an image, held between two heights. */
final class Quadratic extends Field {
    /** Room for rounding in the bounds. */
    private static final float SLACK = 1e-5f;

    private final double[] terms;
    private final double perWidth;
    private final double perHeight;
    private final float floor;
    private final float ceiling;
    /** For each place of a window: its offset from the tile's corner, and the terms of second order in that. */
    private final float[] right = new float[Tiles.WINDOW];

    private final float[] down = new float[Tiles.WINDOW];
    private final float[] bend = new float[Tiles.WINDOW];
    private final float[] scratch = new float[Tiles.WINDOW];

    /** {@code terms}: the factors of 1, x, y, x², xy and y², where x and y run from -0.5 to 0.5. */
    Quadratic(Tiles tiles, double[] terms, float floor, float ceiling) {
        super(tiles);
        this.terms = terms;
        this.floor = floor;
        this.ceiling = ceiling;
        perWidth = 1.0 / tiles.width;
        perHeight = 1.0 / tiles.height;
        float mostBend = 0;
        for (int i = 0; i < Tiles.WINDOW; i++) {
            right[i] = (float) ((i % Tiles.SPAN - Tiles.MARGIN) * perWidth);
            down[i] = (float) ((Math.floorDiv(i, Tiles.SPAN) - Tiles.MARGIN) * perHeight);
            bend[i] = (float) (right[i] * (terms[3] * right[i] + terms[4] * down[i]) + terms[5] * down[i] * down[i]);
            mostBend = Math.max(mostBend, Math.abs(bend[i]));
        }
        for (int top = 0, tile = 0; top < tiles.height; top += Tiles.SIDE) {
            for (int left = 0; left < tiles.width; left += Tiles.SIDE, tile++) {
                double x = left * perWidth - 0.5;
                double y = top * perHeight - 0.5;
                double halfX = slopeX(x, y) * perWidth * Tiles.SIDE / 2;
                double halfY = slopeY(x, y) * perHeight * Tiles.SIDE / 2;
                double middle = height(terms, x, y) + halfX + halfY;
                double reach = Math.abs(halfX) + Math.abs(halfY) + mostBend + SLACK;
                least[tile] = held((float) (middle - reach));
                most[tile] = held((float) (middle + reach));
            }
        }
    }

    static double height(double[] terms, double x, double y) {
        return terms[0] + x * (terms[1] + terms[3] * x + terms[4] * y) + y * (terms[2] + terms[5] * y);
    }

    @Override
    float at(int x, int y) {
        return held((float) height(terms, x * perWidth - 0.5, y * perHeight - 0.5));
    }

    @Override
    float[] window(int tile) {
        double x = tiles.left(tile) * perWidth - 0.5;
        double y = tiles.top(tile) * perHeight - 0.5;
        float corner = (float) height(terms, x, y);
        float slopeX = (float) slopeX(x, y);
        float slopeY = (float) slopeY(x, y);
        for (int i = 0; i < Tiles.WINDOW; i++) {
            scratch[i] = corner + slopeX * right[i] + slopeY * down[i] + bend[i];
        }
        for (int i = 0; i < Tiles.WINDOW; i++) {
            scratch[i] = Math.min(ceiling, Math.max(floor, scratch[i]));
        }
        return scratch;
    }

    private double slopeX(double x, double y) {
        return terms[1] + 2 * terms[3] * x + terms[4] * y;
    }

    private double slopeY(double x, double y) {
        return terms[2] + terms[4] * x + 2 * terms[5] * y;
    }

    /** For a single value, a branch that is seldom taken is faster than Math.min and Math.max. */
    private float held(float height) {
        return height > ceiling ? ceiling : height < floor ? floor : height;
    }
}
