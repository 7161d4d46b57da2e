package dev.shapeline.core.match.rigid;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.ArcSampler;
import dev.shapeline.core.match.fit.ArcTable;
import dev.shapeline.core.match.fit.Arcs;
import dev.shapeline.core.match.fit.RigidEntry;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Finds entries of which a long stretch appears in a query, for the parts that are cut, covered or touching another.
 * Their centroid, size and spectrum are all off, so no measure of the whole shape finds them. For one thread.
 */
final class ArcSearch {
    /** A pose that lays a stretch of the query on a stretch of the entry. */
    record Lead(RigidEntry entry, Similarity pose, double score) {}

    /** Each stretch of an entry is compared with at least so many of the query. */
    private static final int STARTS = 56;

    /** The query's perimeter over the entry's, from a cut across a bulge up to a second part attached. */
    private static final double LEAST_RATIO = 0.78;

    private static final double LOG_RATIO_STEP = 0.058;
    private static final int RATIOS = 16;

    /** Without sizes every ratio has to be tried, so the search stops short of touching parts. */
    private static final int FREE_RATIOS = 10;

    /** Stretches whose sizes differ by more than this factor are not the same. */
    private static final double SIZE_SLACK = 1.06;

    /** The cosine between two stretches below which a fit from them is not worth trying; set on occluded parts. */
    private static final double LEAST_SCORE = 0.993;

    private final Workpiece query;
    private final Ring outline;
    private final double perimeter;
    private final @Nullable ArcTable[] byRatio = new ArcTable[RATIOS];
    private final int most;
    /** The best so far, with the least of them first. */
    private final PriorityQueue<Lead> leads = new PriorityQueue<>(Comparator.comparingDouble(Lead::score));

    /** {@code most} leads are kept. */
    ArcSearch(Workpiece query, int most) {
        this.query = query;
        this.most = most;
        outline = Arcs.smoothed(query.boundary);
        perimeter = outline.perimeter();
    }

    /** Looks for each of an entry's stretches. */
    void add(RigidEntry entry) {
        double scale = query.size.over(entry.features.size);
        int first = 0;
        int last = FREE_RATIOS - 1;
        if (!Double.isNaN(scale)) {
            double step =
                    StrictMath.log(scale * perimeter / entry.traits.smoothedPerimeter() / LEAST_RATIO) / LOG_RATIO_STEP;
            first = (int) Math.max(0, Math.rint(step));
            last = (int) Math.min(RATIOS - 1, Math.rint(step));
        }
        Arcs own = entry.traits.arcs();
        // Every stretch of a round entry is alike.
        int count = entry.features.signature.roundish ? 1 : own.count();
        for (int arc = 0; arc < count; arc++) {
            ArcTable.Likeness best = null;
            double least = leads.size() < most ? LEAST_SCORE : leads.element().score();
            for (int ratio = first; ratio <= last; ratio++) {
                ArcTable.Likeness better = arcs(ratio).bestFor(own, arc, best == null ? least : best.score());
                if (better != null && !isOtherSize(better.pose().scale() / scale)) {
                    best = better;
                }
            }
            if (best != null) {
                leads.add(new Lead(entry, Double.isNaN(scale) ? best.pose() : best.atScale(scale), best.score()));
            }
            if (leads.size() > most) {
                leads.remove();
            }
        }
    }

    private static boolean isOtherSize(double growth) {
        return growth > SIZE_SLACK || growth < 1 / SIZE_SLACK;
    }

    /** The most alike first. */
    List<Lead> leads() {
        return leads.stream()
                .sorted(Comparator.comparingDouble(lead -> -lead.score()))
                .toList();
    }

    private ArcTable arcs(int ratio) {
        ArcTable arcs = byRatio[ratio];
        if (arcs == null) {
            arcs = new ArcTable();
            ArcSampler sampler =
                    new ArcSampler(outline, Arcs.SPAN / (LEAST_RATIO * StrictMath.exp(LOG_RATIO_STEP * ratio)), STARTS);
            for (int arc = 0; arc < sampler.count(); arc++) {
                arcs.add(sampler, arc, arc);
            }
            byRatio[ratio] = arcs;
        }
        return arcs;
    }
}
