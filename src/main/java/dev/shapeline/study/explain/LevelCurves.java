package dev.shapeline.study.explain;

import dev.shapeline.render.svg.Palette;
import dev.shapeline.render.svg.Svg;
import java.util.Arrays;

/** Draws a function on a square grid as level curves, by marching squares: blue above zero, orange below. */
final class LevelCurves {
    /** Curves on each side of zero. */
    private static final int LEVELS = 7;

    /** A cell's corners in order round it, as column and row. */
    private static final int[][] CORNERS = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

    private LevelCurves() {}

    /** A function that is zero everywhere has no curves. */
    static void draw(Svg svg, double[][] rows, double cell) {
        double largest = Arrays.stream(rows)
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .max()
                .orElse(0);
        for (int level = -LEVELS; level <= LEVELS; level++) {
            String colour = level == 0 ? Palette.MUTED : colour(level);
            for (int row = 0; row + 1 < rows.length; row++) {
                for (int column = 0; column + 1 < rows.length; column++) {
                    double[] cuts = cuts(rows, column, row, largest * level / (LEVELS + 1));
                    for (int i = 0; i < cuts.length; i += 4) {
                        svg.line(
                                cell * cuts[i],
                                cell * cuts[i + 1],
                                cell * cuts[i + 2],
                                cell * cuts[i + 3],
                                "stroke",
                                colour);
                    }
                }
            }
        }
    }

    static String colour(double value) {
        return value > 0 ? Palette.BLUE : Palette.ORANGE;
    }

    /** Where the level crosses the sides of one cell: none, two or four points, as x, y in cells. */
    static double[] cuts(double[][] rows, int column, int row, double level) {
        double[] cuts = new double[8];
        int length = 0;
        for (int side = 0; side < 4; side++) {
            int[] from = CORNERS[side];
            int[] to = CORNERS[(side + 1) % 4];
            double a = rows[row + from[1]][column + from[0]];
            double b = rows[row + to[1]][column + to[0]];
            if ((a > level) != (b > level)) {
                double share = (level - a) / (b - a);
                cuts[length++] = column + from[0] + share * (to[0] - from[0]);
                cuts[length++] = row + from[1] + share * (to[1] - from[1]);
            }
        }
        return Arrays.copyOf(cuts, length);
    }
}
