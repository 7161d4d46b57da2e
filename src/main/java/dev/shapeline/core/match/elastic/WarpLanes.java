package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.CHANNELS;
import static dev.shapeline.core.match.elastic.Signature.PHASES;
import static dev.shapeline.core.match.elastic.Signature.STATIONS;
import static dev.shapeline.core.match.elastic.Warp.BAND;
import static dev.shapeline.core.match.elastic.Warp.SLIP;
import static dev.shapeline.core.match.elastic.Warp.WIDTH;

import java.util.Arrays;

/**
 * {@link Warp}'s distance for many entries at once, one to a lane. Cells of one table depend on each other but lanes do
 * not, so the inner loops run over lanes. They are kept short and apart, or the JIT compiler does not vectorise them.
 */
final class WarpLanes {
    private WarpLanes() {}

    /** The distance from the query to each entry, aligned from the start in the same lane. */
    static float[] distances(Signature query, Signature[] entries, int[] starts) {
        int lanes = entries.length;
        float[] never = new float[lanes];
        Arrays.fill(never, Float.POSITIVE_INFINITY);
        // The entries' stations that are inside the band, as a ring buffer that stays in the cache.
        float[][][] window = new float[WIDTH][CHANNELS][lanes];
        for (int j = 0; j < WIDTH - 1; j++) {
            gather(window[j], entries, starts, j - BAND);
        }
        float[][] total = new float[WIDTH][lanes];
        float[] cost = new float[lanes];
        for (int i = 0; i < STATIONS; i++) {
            gather(window[(i + WIDTH - 1) % WIDTH], entries, starts, i + BAND);
            for (int d = 0; d < WIDTH; d++) {
                float[][] station = window[(i + d) % WIDTH];
                Arrays.fill(cost, 0);
                for (int channel = 0; channel < CHANNELS; channel += 2) {
                    int at = Signature.offset(i * PHASES) + channel;
                    addSquares(
                            cost,
                            station[channel],
                            query.features()[at],
                            station[channel + 1],
                            query.features()[at + 1]);
                }
                takeRoots(cost);
                // In place: the cell before is of this row already, and the cell after still of the last.
                advance(total[d], d + 1 < WIDTH ? total[d + 1] : never, d > 0 ? total[d - 1] : never, cost);
            }
        }
        float[] distances = never;
        for (float[] end : total) {
            for (int lane = 0; lane < lanes; lane++) {
                distances[lane] = Math.min(distances[lane], end[lane] / STATIONS);
            }
        }
        return distances;
    }

    private static void gather(float[][] station, Signature[] entries, int[] starts, int stations) {
        for (int lane = 0; lane < entries.length; lane++) {
            float[] features = entries[lane].features();
            int first = Signature.offset(starts[lane] + stations * PHASES);
            for (int channel = 0; channel < CHANNELS; channel++) {
                station[channel][lane] = features[first + channel];
            }
        }
    }

    private static void addSquares(float[] sum, float[] first, float fromFirst, float[] second, float fromSecond) {
        for (int lane = 0; lane < sum.length; lane++) {
            float a = first[lane] - fromFirst;
            float b = second[lane] - fromSecond;
            sum[lane] += a * a + b * b;
        }
    }

    private static void takeRoots(float[] values) {
        for (int lane = 0; lane < values.length; lane++) {
            values[lane] = (float) Math.sqrt(values[lane]);
        }
    }

    private static void advance(float[] cell, float[] after, float[] before, float[] cost) {
        for (int lane = 0; lane < cell.length; lane++) {
            cell[lane] = cost[lane] + Math.min(cell[lane], Math.min(after[lane], before[lane]) + SLIP);
        }
    }
}
