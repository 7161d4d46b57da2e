package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;

/** The holes of a query and of an entry, counted. Those in a zone that is ignored count for nothing. */
final class Holes {
    /** A dense outline with noise crosses itself in loops of up to this share of its diameter, which are read as holes. */
    private static final double NOISE_LOOP = 0.001;

    /** The widths up to which holes are dust, each in its own shape's units. */
    final double queryDust;

    final double entryDust;

    /** Holes that are not dust. */
    final int onQuery;

    final int onEntry;

    /** Dust may stand in for a hole, but needs no partner itself. */
    final boolean agree;

    Holes(Boundary query, Template entry, Similarity pose, double tolerance) {
        double dust = Tolerances.dust(query, tolerance, entry.narrowestHole / pose.scale());
        int allOnQuery = count(query, 0, entry, pose);
        int allOnEntry = count(entry.boundary, 0, entry, Similarity.IDENTITY);
        int clear = count(query, dust, entry, pose);
        double loop = query.traced() ? 0 : NOISE_LOOP * query.diameter();
        boolean perforated = count(query, loop, entry, pose) - clear > Tolerances.MOST_SPECKS;
        queryDust = perforated ? 0 : dust;
        onQuery = perforated ? allOnQuery : clear;
        double speck = Tolerances.speck(entry.boundary);
        int seen = count(entry.boundary, speck, entry, Similarity.IDENTITY);
        entryDust = allOnEntry - seen > Tolerances.MOST_SPECKS ? 0 : speck;
        onEntry = entryDust == 0 ? allOnEntry : seen;
        agree = onQuery <= allOnEntry && onEntry <= allOnQuery;
    }

    private static int count(Boundary shape, double dust, Template entry, Similarity toEntry) {
        int count = 0;
        for (int r = 1; r < shape.ringWidth.length; r++) {
            count += shape.ringWidth[r] > dust && !entry.zones.ignores(shape.rings.get(r), toEntry) ? 1 : 0;
        }
        return count;
    }
}
