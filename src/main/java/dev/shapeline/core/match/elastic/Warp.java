package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.CHANNELS;
import static dev.shapeline.core.match.elastic.Signature.PHASES;
import static dev.shapeline.core.match.elastic.Signature.STATIONS;

/**
 * Dynamic time warping of one pair within a band (Sakoe and Chiba, 1978), keeping the path. The path may begin and end
 * anywhere across the band. This is the plain twin of {@link WarpLanes}, and gives the same bits.
 */
final class Warp {
    /** How many stations the path may slip to either side of its start. */
    static final int BAND = 5;

    static final int WIDTH = 2 * BAND + 1;

    /** The price of a step that advances on one outline only. */
    static final float SLIP = 0.1f;

    private final int start;

    /** By the query's station plus one, and by the place across the band plus one: a rim saves the edge cases. */
    private final float[][] total = new float[STATIONS + 1][WIDTH + 2];

    /** Aligns two signatures, with the entry's spot {@code start} on the query's first station. */
    Warp(Signature query, Signature entry, int start) {
        this.start = start;
        for (float[] row : total) {
            row[0] = Float.POSITIVE_INFINITY;
            row[WIDTH + 1] = Float.POSITIVE_INFINITY;
        }
        for (int i = 1; i <= STATIONS; i++) {
            for (int d = 1; d <= WIDTH; d++) {
                float slipped = Math.min(total[i - 1][d + 1], total[i][d - 1]) + SLIP;
                total[i][d] = cost(query, Signature.offset((i - 1) * PHASES), entry, Signature.offset(spot(i, d)))
                        + Math.min(total[i - 1][d], slipped);
            }
        }
    }

    /** The cost of the cheapest path, per station. */
    float distance() {
        return total[STATIONS][end()] / STATIONS;
    }

    /** For each station of the query, the entry's spot in the middle of those that the path pairs it with. */
    int[] partners() {
        int[] partners = new int[STATIONS];
        int d = end();
        for (int i = STATIONS; i >= 1; i--) {
            int last = d;
            while (total[i][d - 1] + SLIP < Math.min(total[i - 1][d], total[i - 1][d + 1] + SLIP)) {
                d--;
            }
            partners[i - 1] = spot(i, (d + last) / 2);
            if (total[i - 1][d + 1] + SLIP < total[i - 1][d]) {
                d++;
            }
        }
        return partners;
    }

    private int end() {
        float[] row = total[STATIONS];
        int best = BAND + 1;
        for (int d = 1; d <= WIDTH; d++) {
            best = row[d] < row[best] ? d : best;
        }
        return best;
    }

    private int spot(int i, int d) {
        return start + (i - 1 + d - 1 - BAND) * PHASES;
    }

    private static float cost(Signature query, int i, Signature entry, int j) {
        float sum = 0;
        for (int channel = 0; channel < CHANNELS; channel += 2) {
            float a = entry.features()[j + channel] - query.features()[i + channel];
            float b = entry.features()[j + channel + 1] - query.features()[i + channel + 1];
            sum += a * a + b * b;
        }
        return (float) Math.sqrt(sum);
    }
}
