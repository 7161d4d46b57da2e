package dev.shapeline.core.inspect;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds every place of a query and of a posed entry against the limit there, and finds the flaws. Lengths are in the
 * entry's units, and places in the query's.
 */
final class Conformity {
    static final int MOST_FLAWS = 16;

    /**
     * Without a stated tolerance, no stretch may use more than this share of its limits on average. Noise and fluff are
     * short, and a wrong dimension is not.
     */
    static final double STRETCH_SHARE = 0.6;

    /** A stretch is this share of the diameter and at least this many pixels long, or a whole small hole. */
    private static final double STRETCH_LENGTH = 1.0 / 16;

    private static final double STRETCH_PIXELS = 20;

    /** In a heap, material up to this many limits beyond a part is its own burr, unless another part lies there. */
    private static final double OWN_BURR = 3;

    /** A place, its gap (positive where the query has more material) and its limit. */
    record Finding(Flaw.Kind kind, double gap, double limit, Point at, boolean onHole, boolean stretch) {
        double strain() {
            return gap / limit;
        }
    }

    private final Inspection inspection;
    private final Template entry;
    private final @Nullable Band band;
    private final double scale;
    private final Grain grain;
    private final double tolerance;
    private final List<Finding> flaws = new ArrayList<>();
    private final List<Point> seen = new ArrayList<>();
    private double squaresSeen;
    private Finding worst;
    private @Nullable Finding worstStretch;
    private @Nullable Finding worstInZone;

    Conformity(Inspection inspection) {
        this.inspection = inspection;
        entry = inspection.template;
        band = entry.band();
        scale = inspection.pose.scale();
        grain = Grain.of(inspection);
        tolerance = inspection.tolerance * scale;
        Boundary query = inspection.query.boundary;
        inspection.query.budget.spend(query.points() + entry.boundary.points());
        worst = new Finding(Flaw.Kind.OTHER, -1, tolerance, new Point(query.x[0], query.y[0]), false, false);
        new Pass(true).run();
        new Pass(false).run();
        for (Finding found : ThreadFlaws.of(inspection, grain)) {
            if (found.stretch) {
                worstStretch = worstStretch == null || found.strain() > worstStretch.strain() ? found : worstStretch;
            } else if (found.strain() > worst.strain()) {
                worst = found;
            }
            flaws.add(found);
        }
    }

    /** The place that uses most of its limit or, if all are within theirs, a stretch that is not. */
    Finding worst() {
        if (worst.gap < 0) {
            return new Finding(worst.kind, 0, tolerance, worst.at, false, false);
        }
        return worst.strain() <= 1 && worstStretch != null ? worstStretch : worst;
    }

    /** Null unless a place in a zone is beyond that zone's limit. */
    @Nullable
    Finding worstInZone() {
        return worstInZone;
    }

    /** Of a part in a heap: the points of the heap's boundary that lie on its outline, and their rms gap. */
    List<Point> seen() {
        return seen;
    }

    double rmsSeen() {
        return Math.sqrt(squaresSeen / Math.max(1, seen.size()));
    }

    /** The worst first. Each shape shows a flaw from its own side, and those near a worse one are left out. */
    List<Finding> flaws() {
        List<Finding> distinct = new ArrayList<>();
        List<Finding> ordered = new ArrayList<>(flaws);
        ordered.sort(Comparator.comparing(Finding::stretch).thenComparingDouble(flaw -> -flaw.strain()));
        for (Finding flaw : ordered) {
            if (distinct.size() < MOST_FLAWS && distinct.stream().noneMatch(worse -> isSame(worse, flaw))) {
                distinct.add(flaw);
            }
        }
        return distinct;
    }

    private boolean isSame(Finding worse, Finding flaw) {
        boolean hole = worse.kind == Flaw.Kind.EXTRA_HOLE || worse.kind == Flaw.Kind.MISSING_HOLE;
        double reach = hole ? worse.gap / 2 : Math.max(2 * worse.gap, STRETCH_LENGTH * entry.boundary.diameter());
        return worse.at.distance(flaw.at) * scale < reach && (hole || worse.kind == flaw.kind);
    }

    /** One shape's rings against the other's edges. */
    private final class Pass {
        private final boolean forwards;
        private final Boundary source;
        private final Similarity move;
        private final EdgeIndex.Cursor cursor;
        private final double bias = inspection.bias();
        private final int outlineEdges = entry.boundary.traced()
                ? entry.boundary.ringStart[1]
                : entry.boundary.rings.get(0).size();

        /** In a heap, nothing farther from the entry's centre is its own. */
        private final double about =
                entry.boundary.rings.get(0).point(0).distance(new Point(0, 0)) + OWN_BURR * tolerance;

        /** For each sample of the ring in hand: the worst that was found there, and its own gap and limit. */
        private @Nullable Finding[] beyond = new Finding[0];

        private double[] gaps = new double[0];
        private double[] limits = new double[0];

        /** The area of a blemish there, weighted by the gap, since extra and missing material have blemishes of their own. */
        private double[] blemishes = new double[0];

        private double gap;
        private double limit;
        private boolean zoned;

        /** The two that the limit is the greater of, outside zones. */
        private double usual;

        private double blemish;

        Pass(boolean forwards) {
            this.forwards = forwards;
            source = forwards ? inspection.query.boundary : entry.boundary;
            move = forwards ? inspection.pose : inspection.pose.inverse();
            cursor = (forwards ? entry.edges : inspection.query.edges).cursor();
        }

        void run() {
            double dust = forwards ? inspection.holes.queryDust : inspection.holes.entryDust;
            for (int r = 0; r < source.rings.size(); r++) {
                if (r == 0 || source.ringWidth[r] > dust) {
                    ring(r);
                }
            }
        }

        private void ring(int r) {
            int first = source.ringStart[r];
            int count = source.ringStart[r + 1] - first;
            beyond = new Finding[count];
            gaps = new double[count];
            limits = new double[count];
            blemishes = new double[count];
            for (int k = 0; k < count; k++) {
                probe(source.x[first + k], source.y[first + k], r, k);
                gaps[k] = zoned ? 0 : gap;
                limits[k] = zoned ? tolerance : usual;
                blemishes[k] = zoned ? 0 : Math.abs(gap) * blemish * blemish;
            }
            if (!source.traced()) {
                // A thin burr on a drawing can lie between two samples.
                double[] places = source.placesOfVertices(r);
                Ring ring = source.rings.get(r);
                for (int i = 0; i < ring.size(); i++) {
                    probe(ring.x(i), ring.y(i), r, (int) Math.round(places[i]) % count);
                }
            }
            if (r > 0 && hasNoPartner(r)) {
                double width = source.ringWidth[r] * (forwards ? scale : 1);
                Point middle = source.rings.get(r).centroid();
                flaws.add(new Finding(
                        forwards ? Flaw.Kind.EXTRA_HOLE : Flaw.Kind.MISSING_HOLE,
                        width,
                        0,
                        forwards ? middle : move.apply(middle),
                        true,
                        false));
                return;
            }
            if (band != null) {
                stretches(r);
            }
            collect();
        }

        /** Whether the middle of a hole lies in the other shape's material. */
        private boolean hasNoPartner(int r) {
            if (inspection.holesAgree() && Arrays.stream(beyond).anyMatch(Objects::isNull)) {
                return false;
            }
            Ring ring = source.rings.get(r);
            Point middle = ring.centroid();
            Point at = move.apply(middle);
            cursor.settle(at.x(), at.y());
            return cursor.distance < 0
                    && ring.contains(middle.x(), middle.y())
                    && !entry.zones.ignores(ring, forwards ? move : Similarity.IDENTITY);
        }

        private void probe(double x, double y, int r, int k) {
            double atX = move.x(x, y);
            double atY = move.y(x, y);
            if (forwards && inspection.cover != null && atX * atX + atY * atY > about * about) {
                gap = 0;
                zoned = true;
                return;
            }
            int sample = source.ringStart[r] + k;
            Roll roll = inspection.roll;
            if (roll != null
                    && (forwards
                            ? roll.onEntry(cursor, atX, atY, bias)
                            : roll.onQuery(cursor, x, y, move, -bias / scale))) {
                read(x, y, atX, atY, placeOf(roll.x, roll.y, sample));
            } else {
                cursor.follow(atX, atY);
                read(x, y, atX, atY, placeOf(atX, atY, sample));
                // A walk may end on the wrong edge, which matters only where the gap could decide something.
                if (Math.abs(gap) / limit > Math.min(worst.strain(), STRETCH_SHARE)) {
                    cursor.settle(atX, atY);
                    read(x, y, atX, atY, placeOf(atX, atY, sample));
                }
            }
            double strain = Math.abs(gap) / limit;
            if (inspection.cover != null && isAnothers(forwards ? x : atX, forwards ? y : atY, strain)) {
                gap = 0;
                return;
            }
            if (limit < Double.POSITIVE_INFINITY && strain > Math.min(worst.strain(), 1)) {
                Finding found = new Finding(
                        kind(gap),
                        Math.abs(gap),
                        limit,
                        forwards ? new Point(x, y) : new Point(atX, atY),
                        r > 0,
                        false);
                worst = strain > worst.strain() ? found : worst;
                worstInZone = zoned && strain > (worstInZone == null ? 1 : worstInZone.strain()) ? found : worstInZone;
                Finding earlier = beyond[k];
                beyond[k] = strain > 1 && (earlier == null || strain > earlier.strain()) ? found : earlier;
            }
        }

        /** Whether a place has more material than the entry because something else is there. Notes those that are its own. */
        private boolean isAnothers(double x, double y, double strain) {
            boolean beyondIt = forwards && strain > OWN_BURR;
            if (gap > 0
                    && (beyondIt
                            || (strain > STRETCH_SHARE / 2
                                    && requireNonNull(inspection.cover).hides(x, y)))) {
                return true;
            }
            if (forwards && strain <= 1 && cursor.edge < outlineEdges) {
                seen.add(new Point(x, y));
                squaresSeen += gap * gap;
            }
            return false;
        }

        /** The entry's place at which a sample is measured, once the cursor rests. */
        private int placeOf(double atX, double atY, int sample) {
            return forwards && band != null ? band.places.of(cursor, atX, atY) : sample;
        }

        private void read(double x, double y, double atX, double atY, int place) {
            gap = forwards ? cursor.distance + bias : bias - cursor.distance * scale;
            limit = entry.zones.isEmpty()
                    ? Double.NaN
                    : forwards ? entry.zones.limit(atX, atY) : entry.zones.limit(x, y);
            zoned = !Double.isNaN(limit);
            if (!zoned) {
                usual = band == null ? tolerance : band.limit(place, gap > 0, grain, tolerance);
                blemish = band == null ? 0 : band.blemish(place, gap > 0, tolerance);
                limit = Math.max(usual, blemish);
            }
        }

        private void stretches(int r) {
            int count = gaps.length;
            double step = source.length / source.x.length * (forwards ? scale : 1);
            double length = Math.max(STRETCH_LENGTH * entry.boundary.diameter(), STRETCH_PIXELS * grain.pixel());
            int span = (int) Math.min(count, Math.max(2, Math.ceil(length / step)));
            double gapSum = 0;
            double limitSum = 0;
            double blemishSum = 0;
            for (int k = 0; k < count + span - 1; k++) {
                gapSum += Math.abs(gaps[k % count]) - (k < span ? 0 : Math.abs(gaps[k - span]));
                limitSum += limits[k % count] - (k < span ? 0 : limits[k - span]);
                blemishSum += blemishes[k % count] - (k < span ? 0 : blemishes[k - span]);
                int middle = (k - span / 2 + count) % count;
                // One blemish fits in as well, twice as wide as it is high.
                double allowed = STRETCH_SHARE * limitSum + (gapSum > 0 ? blemishSum / gapSum / step : 0);
                if (k >= span - 1 && gapSum > allowed) {
                    Point at =
                            new Point(source.x[source.ringStart[r] + middle], source.y[source.ringStart[r] + middle]);
                    Finding found = new Finding(
                            kind(gaps[middle]),
                            gapSum / span,
                            allowed / span,
                            forwards ? at : move.apply(at),
                            r > 0,
                            true);
                    worstStretch =
                            worstStretch == null || found.strain() > worstStretch.strain() ? found : worstStretch;
                    beyond[middle] = beyond[middle] == null ? found : beyond[middle];
                }
            }
        }

        /** Takes the worst of each unbroken run of samples that are beyond their limits. */
        private void collect() {
            int start = Math.max(0, Arrays.asList(beyond).indexOf(null));
            Finding held = null;
            for (int k = 0; k <= beyond.length; k++) {
                Finding found = k == beyond.length ? null : beyond[(start + k) % beyond.length];
                if (found == null && held != null) {
                    flaws.add(held);
                }
                boolean worse = found == null
                        || held == null
                        || (found.stretch == held.stretch ? found.strain() > held.strain() : held.stretch);
                held = worse ? found : held;
            }
        }

        private static Flaw.Kind kind(double gap) {
            return gap > 0 ? Flaw.Kind.EXTRA_MATERIAL : Flaw.Kind.MISSING_MATERIAL;
        }
    }
}
