package dev.shapeline.core.match.fit;

import static dev.shapeline.core.match.fit.ArcSampler.FRAME;
import static dev.shapeline.core.match.fit.ArcSampler.ROW;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Stretches of an entry's outline, as {@link ArcSampler} describes them. An entry keeps a few that each span half its
 * outline, so that one is whole when a fifth of the outline is hidden.
 */
public final class Arcs {
    public static final double SPAN = 0.5;
    static final int OF_ENTRY = 6;
    /** An outline is averaged over this part of its length to either side. */
    public static final int SMOOTHING = 48;

    private static final int RING_POINTS = 128;
    /** So many that those which are chosen are evenly spaced for any count. */
    private static final int STARTS_TO_CHOOSE_FROM = 240;

    private static final float PER_STEP = 1f / Short.MAX_VALUE;

    /** In steps, for half the memory of floats: a frame's of {@link #frameStep}, and the others' of {@link #PER_STEP}. */
    private final short[] rows;

    private final float frameStep;

    private Arcs(short[] rows, float frameStep) {
        this.rows = rows;
        this.frameStep = frameStep;
    }

    /** Stretches that each span a share of a {@link #smoothed} outline, from evenly spaced starts. */
    public Arcs(Ring outline, int count, double span) {
        float[] exact = new float[ROW * count];
        ArcSampler sampler = new ArcSampler(outline, span, STARTS_TO_CHOOSE_FROM);
        float largest = 1;
        for (int arc = 0; arc < count; arc++) {
            sampler.describe(sampler.count() * arc / count, exact, ROW * arc);
            for (int i = 0; i < FRAME; i++) {
                largest = Math.max(largest, Math.abs(exact[ROW * arc + i]));
            }
        }
        frameStep = largest * PER_STEP;
        rows = new short[exact.length];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = (short) Math.rint(exact[i] / (i % ROW < FRAME ? frameStep : PER_STEP));
        }
    }

    /** Writes the row of one stretch. */
    public void read(int arc, float[] row) {
        for (int i = 0; i < ROW; i++) {
            row[i] = rows[ROW * arc + i] * (i < FRAME ? frameStep : PER_STEP);
        }
    }

    /** The outline without noise and fine teeth, which would lengthen it unevenly, at even steps of what is left. */
    public static Ring smoothed(Boundary boundary) {
        return smoothed(boundary, 0, boundary.ringStart[1] / SMOOTHING).resample(RING_POINTS);
    }

    /** Each sample of a ring, averaged with so many to either side. */
    public static Ring smoothed(Boundary boundary, int ring, int reach) {
        int first = boundary.ringStart[ring];
        int n = boundary.ringStart[ring + 1] - first;
        double[] xy = new double[2 * n];
        double share = 1.0 / (2 * reach + 1);
        double sumX = 0;
        double sumY = 0;
        for (int i = -reach; i < reach; i++) {
            sumX += boundary.x[first + (i < 0 ? i + n : i)];
            sumY += boundary.y[first + (i < 0 ? i + n : i)];
        }
        for (int i = 0; i < n; i++) {
            int entering = first + (i + reach < n ? i + reach : i + reach - n);
            int leaving = first + (i < reach ? i - reach + n : i - reach);
            xy[2 * i] = (sumX + boundary.x[entering]) * share;
            xy[2 * i + 1] = (sumY + boundary.y[entering]) * share;
            sumX += boundary.x[entering] - boundary.x[leaving];
            sumY += boundary.y[entering] - boundary.y[leaving];
        }
        return Ring.of(xy);
    }

    public int count() {
        return rows.length / ROW;
    }

    /** How much of a stretch is a straight line: 1 for all of it. */
    double straightness(int arc) {
        return rows[ROW * arc + FRAME] * PER_STEP;
    }

    /** These stretches without those that are not wanted. */
    Arcs only(IntPredicate wanted) {
        short[] kept = new short[rows.length];
        int size = 0;
        for (int arc = 0; arc < count(); arc++) {
            if (wanted.test(arc)) {
                System.arraycopy(rows, ROW * arc, kept, ROW * size++, ROW);
            }
        }
        return new Arcs(Arrays.copyOf(kept, ROW * size), frameStep);
    }
}
