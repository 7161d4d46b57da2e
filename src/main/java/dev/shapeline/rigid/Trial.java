package dev.shapeline.rigid;

import dev.shapeline.geometry.Similarity;
import java.util.Comparator;

/**
 * One entry in one pose on a query, measured in both directions. A rough trial has looked at a few samples only, so it
 * can rule a pose out but never pass it. Lengths are in the query's units unless named otherwise.
 */
final class Trial {
    static final int ROUGH_SAMPLES = 40;

    static final Comparator<Trial> NEAREST_FIRST = Comparator.<Trial>comparingDouble(trial -> trial.distance)
            .thenComparing(trial -> trial.entry.specimen.id());

    /** The share of each boundary that has to be found in the other for a part to be recognisable. */
    private static final double RECOGNISABLE = 0.7;

    final Subject query;
    final Entry entry;
    final Template template;

    /** From the query's units to the entry's. */
    final Similarity pose;

    final boolean rough;
    final double tolerance;

    /** From the query to the entry, in the entry's units. */
    final Gaps forwards;

    /** From the entry to the query. */
    final Gaps backwards;

    final double max;
    final double rms;

    /** The capped mean gap, which a flaw hardly moves, plus a little of the largest, which a keyway does. */
    final double distance;

    final int queryHoles;
    final int entryHoles;

    Trial(Subject query, Entry entry, Similarity pose, boolean rough) {
        this.query = query;
        this.entry = entry;
        this.pose = pose;
        this.rough = rough;
        template = entry.template();
        Boundary seen = query.boundary;
        Boundary taught = template.boundary;
        double scale = pose.scale();
        tolerance = template.tolerance(seen.pixel * scale) / scale;
        double queryDust = Tolerances.dust(seen, Tolerances.DUST_SHARE_OF_QUERY, tolerance);
        double entryDust = Tolerances.dust(taught, Tolerances.DUST_SHARE_OF_ENTRY, tolerance * scale);
        queryHoles = holesWiderThan(seen, queryDust);
        entryHoles = holesWiderThan(taught, entryDust);

        int[] querySamples = rough ? query.rough : seen.spread(seen.x.length, queryDust);
        int[] entrySamples = rough ? template.rough : taught.spread(taught.x.length, entryDust);
        forwards = new Gaps(seen, querySamples, pose, taught, tolerance * scale, query.cap * scale);
        backwards = new Gaps(taught, entrySamples, pose.inverse(), seen, tolerance, query.cap);
        if (!rough && backwards.share() > RECOGNISABLE / 2) {
            forwards.addVertices(queryDust);
            backwards.addVertices(entryDust);
        }
        max = Math.max(forwards.max / scale, backwards.max);
        rms = Math.sqrt((forwards.meanSquare() / (scale * scale) + backwards.meanSquare()) / 2);
        distance = (forwards.cappedMean() / scale + backwards.cappedMean()) / 2 + 0.05 * Math.min(max, 3 * query.cap);
    }

    boolean mirrored() {
        return pose.mirrored();
    }

    boolean passes() {
        return !rough && max <= tolerance && holesAgree();
    }

    /** Whether a closer look could end in a pass. A rough pose is a little off, so it is given some room. */
    boolean mayPass() {
        return max <= (rough ? 1.5 : 1) * tolerance && holesAgree();
    }

    /** Dust may stand in for a hole, but needs no partner itself. */
    boolean holesAgree() {
        return queryHoles < template.boundary.rings.size() && entryHoles < query.boundary.rings.size();
    }

    /** Whether most of the two boundaries coincide closely, as they do for a part with a local flaw. */
    boolean recognisable() {
        return coincides(RECOGNISABLE);
    }

    boolean coincides(double share) {
        return forwards.share() >= share && backwards.share() >= share && backwards.meanWithin() <= 0.3 * tolerance;
    }

    private static int holesWiderThan(Boundary boundary, double dust) {
        int count = 0;
        for (int r = 1; r < boundary.ringWidth.length; r++) {
            count += boundary.ringWidth[r] > dust ? 1 : 0;
        }
        return count;
    }
}
