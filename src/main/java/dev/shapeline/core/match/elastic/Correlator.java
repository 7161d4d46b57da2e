package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.CHANNELS;
import static dev.shapeline.core.match.elastic.Signature.HARMONICS;
import static dev.shapeline.core.match.elastic.Signature.STATIONS;
import static dev.shapeline.core.match.elastic.Signature.TERMS;

import java.util.Arrays;
import java.util.List;

/**
 * The coarse alignment: cross-correlates the low harmonics of signatures at every start. Dropping the high harmonics
 * forgives small slips along the outline, so its order is close to the elastic one. The entries are held one to a lane,
 * and every inner loop runs over lanes, which the JIT compiler vectorises. Safe to share between threads.
 */
final class Correlator {
    /** Stations from one tried start to the next. */
    private static final int STEP = 2;

    private final List<Signature> entries;
    private final float[][] real;
    private final float[][] imaginary;

    Correlator(List<Signature> entries) {
        this.entries = entries;
        real = new float[TERMS][entries.size()];
        imaginary = new float[TERMS][entries.size()];
        for (int lane = 0; lane < entries.size(); lane++) {
            Signature entry = entries.get(lane);
            for (int term = 0; term < TERMS; term++) {
                real[term][lane] = entry.real()[term];
                imaginary[term][lane] = entry.imaginary()[term];
            }
        }
    }

    /** The distance to each entry at its best start and side. It does not depend on the other entries. */
    double[] distances(Probe probe) {
        float[] best = new float[entries.size()];
        Arrays.fill(best, Float.NEGATIVE_INFINITY);
        raise(best, probe.upright());
        raise(best, probe.mirrored());
        double[] distances = new double[best.length];
        for (int lane = 0; lane < best.length; lane++) {
            Signature entry = entries.get(lane);
            double squared = probe.upright().energy() + entry.energy() - 2.0 * best[lane];
            distances[lane] = Math.sqrt(Math.max(0, squared)) + entry.holeGap(probe.upright());
        }
        return distances;
    }

    /** The plain twin of the lanes: one pair's correlation, with each station of the entry on the query's first. */
    static float[] correlation(Signature query, Signature entry) {
        float[] correlation = new float[STATIONS];
        for (int harmonic = 0; harmonic <= HARMONICS; harmonic++) {
            float dot = 0;
            float cross = 0;
            for (int term = harmonic * CHANNELS; term < (harmonic + 1) * CHANNELS; term++) {
                dot += query.real()[term] * entry.real()[term] + query.imaginary()[term] * entry.imaginary()[term];
                cross += query.imaginary()[term] * entry.real()[term] - query.real()[term] * entry.imaginary()[term];
            }
            for (int start = 0; start < STATIONS; start++) {
                correlation[start] += Signature.cos(harmonic * start) * dot + Signature.sin(harmonic * start) * cross;
            }
        }
        return correlation;
    }

    /** Raises each lane to its highest correlation with the query. */
    private void raise(float[] best, Signature query) {
        float[][] dot = new float[HARMONICS + 1][best.length];
        float[][] cross = new float[HARMONICS + 1][best.length];
        for (int term = 0; term < TERMS; term++) {
            float re = query.real()[term];
            float im = query.imaginary()[term];
            accumulate(dot[term / CHANNELS], re, real[term], im, imaginary[term]);
            accumulate(cross[term / CHANNELS], im, real[term], -re, imaginary[term]);
        }
        float[] sum = new float[best.length];
        for (int start = 0; start < STATIONS; start += STEP) {
            System.arraycopy(dot[0], 0, sum, 0, sum.length);
            for (int k = 1; k <= HARMONICS; k++) {
                accumulate(sum, Signature.cos(k * start), dot[k], Signature.sin(k * start), cross[k]);
            }
            keepLarger(best, sum);
        }
    }

    private static void accumulate(float[] sum, float a, float[] first, float b, float[] second) {
        for (int lane = 0; lane < sum.length; lane++) {
            sum[lane] += a * first[lane] + b * second[lane];
        }
    }

    private static void keepLarger(float[] best, float[] values) {
        for (int lane = 0; lane < best.length; lane++) {
            best[lane] = Math.max(best[lane], values[lane]);
        }
    }
}
