package dev.shapeline.core.inspect;

import dev.shapeline.core.feature.Places;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The limit at each place of an entry that states no tolerance: the noise of the two traces and the {@link Allowances} of its
 * features, or the {@link Spread} of the label's other samples. Immutable.
 */
final class Band {
    /** What a trace's noise adds at a single place, in pixels of its {@link Grain}. */
    static final double NOISE_PIXELS = 2;

    /** From this many other samples on, their spread is trusted, and only this share of the allowance is kept. */
    private static final int ENOUGH_SAMPLES = 7;

    private static final double KEPT_ALLOWANCE = 1.0 / 3;

    /**
     * Of a pixel: what light and focus do to a sharp photo. Few samples have not shown it, so no limit is tighter than its noise.
     * Enough samples have, so a part that is farther off all round is not excused.
     */
    private static final double UNSEEN_NOISE = 0.5;

    /** A camera rounds a corner over about this many pixels to either side, and not at all at twice that. */
    private static final double CORNER_PIXELS = 3;

    /** Of the height of a thread's crests above the blank that it is rolled from. */
    private static final double SHARE_OF_THREAD = 0.6;

    /** A place varies when its spread is this many times what a third of the boundary stays within. */
    private static final double VARYING = 1.5;

    final Places places;

    /** The most that any place varies, which no learned limit exceeds by more than the noise. */
    final double mostVariation;

    private final Template entry;
    private final Allowances allowances;
    private final boolean enough;
    private final @Nullable Spread spread;

    /** The variation up to which a place is steady; infinite when all are. */
    private final double steady;

    /** The height of the crests at each place on a thread; null for an entry without one. */
    private final float @Nullable [] threadHeights;

    /** Derived for the first part that is traced to a fraction of a pixel. */
    private volatile float @Nullable [] toCorners;

    /** {@code fellows} lays the other samples of the same form on the entry. */
    Band(Template entry, List<Inspection> fellows) {
        this.entry = entry;
        places = new Places(entry.boundary);
        allowances = new Allowances(entry.boundary, entry.grain);
        enough = fellows.size() >= ENOUGH_SAMPLES;
        spread = fellows.size() > 1 ? new Spread(entry, places, fellows) : null;
        threadHeights = entry.threads.isEmpty() ? null : threadHeights(entry);
        float[] sorted = spread == null ? new float[1] : spread.variation.clone();
        Arrays.sort(sorted);
        double usual = Math.max(VARYING * (entry.grain + sorted[sorted.length / 3]), Tolerances.PIXELS * entry.grain)
                - entry.grain;
        mostVariation = sorted[sorted.length - 1];
        steady = mostVariation > usual ? usual : Double.POSITIVE_INFINITY;
    }

    /** Those of a query's samples that a pose puts nearest to steady places. The same array when no place varies. */
    int[] steady(Boundary query, int[] samples, Similarity pose) {
        if (spread == null || steady == Double.POSITIVE_INFINITY) {
            return samples;
        }
        float[] variation = spread.variation;
        EdgeIndex.Cursor cursor = entry.edges.cursor();
        return Arrays.stream(samples)
                .filter(i -> {
                    Point at = pose.apply(new Point(query.x[i], query.y[i]));
                    cursor.jump(at.x(), at.y());
                    return variation[places.of(cursor, at.x(), at.y())] <= steady;
                })
                .toArray();
    }

    /** The limit at a place, for extra material or for a lack of it. {@code widest} is what noise and features together never exceed. */
    double limit(int place, boolean extra, Grain grain, double widest) {
        double unseen = UNSEEN_NOISE * grain.pixel();
        double least = grain.traced() < grain.corner()
                ? Math.max(
                        grain.traced(),
                        grain.corner() * Math.min(1, 2 - toCorners()[place] / (CORNER_PIXELS * grain.pixel())))
                : grain.traced();
        double noise = Math.max(least, enough ? Math.min(unseen, grain.fitted()) : grain.fitted());
        double own = Math.max(
                Tolerances.PIXELS * (enough ? noise : Math.max(noise, unseen)),
                NOISE_PIXELS * noise + (enough ? KEPT_ALLOWANCE : 1) * allowances.lengths[place]);
        double limit = Math.max(
                spread == null ? 0 : spread.limit(place, extra, noise),
                Math.min(widest, own * allowances.mitres[place]));
        if (threadHeights == null) {
            return limit;
        }
        // A camera rounds the sharp crests of a drawing.
        double mitre = entry.grain > 0 ? 1 : allowances.mitres[place];
        return Math.min(limit, mitre * Math.max(Tolerances.PIXELS * least, SHARE_OF_THREAD * threadHeights[place]));
    }

    /** What a short stretch may be off all the same, where the samples have {@link Blemishes}. Else 0. */
    double blemish(int place, boolean extra, double widest) {
        double size = spread == null ? 0 : Math.min(widest, spread.blemish(place, extra));
        return extra || threadHeights == null ? size : Math.min(size, SHARE_OF_THREAD * threadHeights[place]);
    }

    private float[] toCorners() {
        float[] found = toCorners;
        if (found == null) {
            found = Corners.distances(entry.boundary);
            toCorners = found;
        }
        return found;
    }

    private static float[] threadHeights(Template entry) {
        Boundary boundary = entry.boundary;
        float[] heights = new float[boundary.x.length];
        Arrays.fill(heights, Float.POSITIVE_INFINITY);
        entry.threads.stream().flatMap(thread -> thread.flanks.stream()).forEach(flank -> {
            for (int i = 0; i < boundary.ringStart[1]; i++) {
                if (flank.whole().holds(flank.axes().along(boundary.x[i], boundary.y[i]))
                        && flank.reaches(flank.axes().out(boundary.x[i], boundary.y[i]))) {
                    heights[i] = (float) Math.max(flank.crest() - flank.mean(), flank.mean() - flank.root());
                }
            }
        });
        return heights;
    }
}
