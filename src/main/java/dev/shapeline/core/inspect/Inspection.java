package dev.shapeline.core.inspect;

import dev.shapeline.core.match.rigid.RigidEntry;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.Similarity;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry in one pose on a query, and how far apart they lie. Lengths are in the query's units unless named otherwise. */
public final class Inspection {
    /** How closely a trial has looked. Only a full one can pass. */
    public enum Depth {
        /** A few samples of the query: enough to rule a pose out. */
        ROUGH,
        /** Some samples of both shapes: enough to rank. */
        FAIR,
        /** Every sample and vertex of both. */
        FULL
    }

    static final int FAIR_SAMPLES = 96;

    public static final Comparator<Inspection> NEAREST_FIRST = Comparator.<Inspection>comparingDouble(trial -> trial.distance)
            .thenComparing(trial -> trial.entry.specimen.id());

    /** The share of each boundary that has to be found in the other for a part to be recognisable. */
    private static final double RECOGNISABLE = 0.7;

    public final Workpiece query;
    public final RigidEntry entry;
    public final Template template;

    /** From the query's units to the entry's. */
    public final Similarity pose;

    public final Depth depth;
    public final double tolerance;

    /** From the query to the entry, in the entry's units. */
    public final Gaps forwards;

    private final @Nullable Gaps backwards;

    public final double max;
    public final double rms;

    /** The capped mean gap, which a flaw hardly moves, plus a little of the largest, which a keyway does. */
    public final double distance;

    public final int queryHoles;
    public final int entryHoles;

    public Inspection(Workpiece query, RigidEntry entry, Similarity pose, Depth depth) {
        this.query = query;
        this.entry = entry;
        this.pose = pose;
        this.depth = depth;
        template = entry.template();
        Boundary seen = query.boundary;
        Boundary taught = template.boundary;
        double scale = pose.scale();
        tolerance = template.tolerance(seen.pixel * scale) / scale;
        double queryDust = Tolerances.dust(seen, Tolerances.DUST_SHARE_OF_QUERY, tolerance);
        double entryDust = Tolerances.dust(taught, Tolerances.DUST_SHARE_OF_ENTRY, tolerance * scale);
        queryHoles = holesWiderThan(seen, queryDust);
        entryHoles = holesWiderThan(taught, entryDust);

        boolean full = depth == Depth.FULL;
        int[] querySamples =
                full ? seen.spread(seen.x.length, queryDust) : depth == Depth.FAIR ? query.fair : query.rough;
        forwards =
                new Gaps(seen, querySamples, pose, taught, template.edges, tolerance * scale, query.cap * scale, full);
        if (depth == Depth.ROUGH) {
            backwards = null;
            max = forwards.max / scale;
            rms = Math.sqrt(forwards.meanSquare()) / scale;
            // Whatever length the entry has beyond the query's must be missing from the query.
            double missing = Math.max(0, 0.97 - seen.length * scale / taught.length);
            distance = distance(forwards.cappedMean() / scale + missing * query.cap / 2);
            return;
        }
        int[] entrySamples = taught.spread(full ? taught.x.length : FAIR_SAMPLES, entryDust);
        Gaps back = new Gaps(taught, entrySamples, pose.inverse(), seen, query.edges, tolerance, query.cap, full);
        if (full) {
            forwards.addVertices(queryDust);
            back.addVertices(entryDust);
        }
        backwards = back;
        max = Math.max(forwards.max / scale, back.max);
        rms = Math.sqrt((forwards.meanSquare() / (scale * scale) + back.meanSquare()) / 2);
        distance = distance((forwards.cappedMean() / scale + back.cappedMean()) / 2);
    }

    private double distance(double cappedMean) {
        return cappedMean + 0.05 * Math.min(max, 3 * query.cap);
    }

    /** From the entry to the query. A rough trial has not measured it. */
    public Gaps backwards() {
        return Objects.requireNonNull(backwards);
    }

    /** The share of the entry's boundary that is within tolerance of the query, estimated where it was not measured. */
    public double found() {
        return backwards != null
                ? backwards.share()
                : Math.min(1, forwards.share() * query.boundary.length * pose.scale() / template.boundary.length);
    }

    public boolean mirrored() {
        return pose.mirrored();
    }

    public boolean passes() {
        return depth == Depth.FULL && max <= tolerance && holesAgree();
    }

    /** Whether a closer look could end in a pass. A rough pose is a little off, so it is given some room. */
    public boolean mayPass() {
        return max <= 1.5 * tolerance && holesAgree();
    }

    /** Farther overall, or at the worst place, by more than noise could make it. */
    public boolean isClearlyFartherThan(Inspection other) {
        double noise = Math.max(0.01 * other.tolerance, 0.05 * query.boundary.pixel);
        return rms > 1.5 * other.rms + noise || (max > 2 * other.max + 4 * noise && rms > other.rms);
    }

    /** Dust may stand in for a hole, but needs no partner itself. */
    public boolean holesAgree() {
        return queryHoles < template.boundary.rings.size() && entryHoles < query.boundary.rings.size();
    }

    /** Whether most of the two boundaries coincide closely, as they do for a part with a local flaw. */
    public boolean recognisable() {
        return coincides(RECOGNISABLE);
    }

    public boolean coincides(double share) {
        return forwards.share() >= share && found() >= share && forwards.meanWithin() <= 0.3 * tolerance * pose.scale();
    }

    private static int holesWiderThan(Boundary boundary, double dust) {
        int count = 0;
        for (int r = 1; r < boundary.ringWidth.length; r++) {
            count += boundary.ringWidth[r] > dust ? 1 : 0;
        }
        return count;
    }
}
