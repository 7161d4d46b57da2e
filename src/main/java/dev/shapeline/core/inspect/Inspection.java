package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One entry in one pose on a query: how far apart they lie, and whether that is within tolerance. Every profile's
 * verdict rests on this one measure. Lengths are in the query's units unless named otherwise. The thresholds were set by
 * trial on the three sets of docs/method/limits.md. For one thread.
 */
public final class Inspection {
    /** How closely an inspection has looked. Only a full one can pass. */
    public enum Depth {
        /** A few samples of the query: enough to rule a pose out. */
        ROUGH,
        /** Some samples of both shapes: enough to rank. */
        FAIR,
        /** Every sample and vertex of both. */
        FULL
    }

    public static final Comparator<Inspection> NEAREST_FIRST = Comparator.<Inspection>comparingDouble(
                    one -> one.distance)
            .thenComparing(one -> one.template.specimen.id());

    /** The share of each boundary that has to be found in the other for a part to be recognisable. */
    private static final double RECOGNISABLE = 0.7;

    /** With this share within tolerance, a part is recognisable however loosely it fits. */
    private static final double ALL_ROUND = 0.9;

    /** What most points of two smoothed traces stay within, and of two drawings, in diameters. */
    private static final double EXACT_PIXELS = 0.6;

    private static final double EXACT = 0.001;

    /** Zones and varying places may excuse up to half of a boundary. */
    private static final double EXCUSABLE = 0.5;

    /** Boundaries coincide, and do not merely pass near each other, below this mean gap in tolerances. */
    private static final double COINCIDENT = 0.3;

    /** A smoothed trace of a whole part can be this much shorter than its drawing. */
    private static final double WHOLE_LENGTH = 0.97;

    /** The largest gap's part in a distance, and the most caps of it that count: enough to tell keys apart by one cut. */
    private static final double MAX_WEIGHT = 0.05;

    private static final double MAX_CAPS = 3;

    /** A rough pose is a little off, so it is looked at closely within this many tolerances. */
    private static final double ROUGH_ROOM = 1.5;

    /** The ratios of rms and of largest gap past which no two views of one part were seen to differ. */
    private static final double CLEAR_RMS = 1.5;

    private static final double CLEAR_MAX = 2;

    /** What noise adds to an rms, in tolerances or in pixels, and how many times that to a largest gap. */
    private static final double NOISE_TOLERANCES = 0.01;

    private static final double NOISE_PIXELS = 0.05;
    private static final double NOISE_PEAK = 4;

    /** Where other parts of a heap lie, in the query's units. */
    public interface Cover {
        boolean hides(double x, double y);
    }

    public final Workpiece query;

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

    final Holes holes;
    final @Nullable Roll roll;
    private @Nullable Conformity conformity;

    /** Set when the query is a heap, and the entry one part of it. */
    @Nullable
    Cover cover;

    public Inspection(Workpiece query, Template template, Similarity pose, Depth depth) {
        this.query = query;
        this.template = template;
        this.pose = pose;
        this.depth = depth;

        Boundary seen = query.boundary;
        Boundary taught = template.boundary;
        double scale = pose.scale();
        tolerance = template.tolerance(seen.pixel * scale) / scale;
        holes = new Holes(seen, template, pose, tolerance);
        roll = template.roll(seen, pose);
        double queryDust = holes.queryDust;
        double entryDust = holes.entryDust;

        boolean full = depth == Depth.FULL;
        int[] querySamples =
                full ? seen.spread(seen.x.length, queryDust) : depth == Depth.FAIR ? query.fair : query.rough;
        query.budget.spend(full ? seen.points() + taught.points() : 2L * querySamples.length + seen.rings.size());
        forwards = fromQuery(querySamples, tolerance * scale, query.cap * scale, full);
        if (depth == Depth.ROUGH) {
            backwards = null;
            max = forwards.max / scale;
            rms = Math.sqrt(forwards.meanSquare()) / scale;
            // Whatever length the entry has beyond the query's must be missing from the query.
            double missing = Math.max(0, WHOLE_LENGTH - seen.length * scale / taught.length);
            distance = distance(forwards.cappedMean() / scale + missing * query.cap / 2);
            return;
        }
        int[] entrySamples = taught.spread(full ? taught.x.length : Workpiece.FAIR_SAMPLES, entryDust);
        Similarity toQuery = pose.inverse();
        Roll rolled = roll;
        Gaps back = new Gaps(
                taught,
                entrySamples,
                toQuery,
                seen,
                query.edges,
                tolerance,
                query.cap,
                full,
                rolled == null ? null : (cursor, x, y, bias) -> rolled.onQuery(cursor, x, y, toQuery, bias));
        if (full) {
            forwards.addVertices(queryDust);
            back.addVertices(entryDust);
        }
        backwards = back;
        max = Math.max(forwards.max / scale, back.max);
        rms = Math.sqrt((forwards.meanSquare() / (scale * scale) + back.meanSquare()) / 2);
        distance = distance((forwards.cappedMean() / scale + back.cappedMean()) / 2);
    }

    /**
     * Inspects a map from the entry's own coordinates to the query's.
     *
     * @param trueSize whether to resize the map, about the entry's centre, to what the shapes' sizes say
     */
    public static Inspection of(Workpiece query, Template entry, Similarity map, boolean trueSize, Depth depth) {
        Similarity pose = query.boundary.toOriginal.then(map.inverse()).then(entry.boundary.toOriginal.inverse());
        double growth = query.size.over(entry.size) / pose.scale();
        boolean resized = trueSize && !Double.isNaN(growth);
        return new Inspection(query, entry, resized ? pose.then(new Similarity(growth, 0, 0, 0, false)) : pose, depth);
    }

    /** Inspects one part of a heap. Material beyond the entry's is no flaw where it is another part's. */
    public static Inspection inHeap(Workpiece heap, Template entry, Similarity pose, Cover others) {
        Inspection inspection = new Inspection(heap, entry, pose, Depth.FAIR);
        inspection.cover = others;
        return inspection;
    }

    /** The same pose at another depth. */
    public Inspection at(Depth other) {
        return new Inspection(query, template, pose, other);
    }

    /** The label that the part gets if this entry wins. */
    public String label() {
        return FlipRule.label(template.specimen.shape(), mirrored());
    }

    /** Whether the part lies on a side that the entry refuses. */
    public boolean isTurnedAway() {
        return FlipRule.turnsAway(template.specimen.shape(), mirrored());
    }

    /** Whether another entry, lying one way up, would send the part where this one does. */
    public boolean hasBinOf(Template other, boolean otherMirrored) {
        Shape entry = other.specimen.shape();
        return FlipRule.label(entry, otherMirrored).equals(label())
                && FlipRule.turnsAway(entry, otherMirrored) == isTurnedAway();
    }

    /** The limit at the place of the {@link #deviation}, in the entry's own units or in mm. */
    public double limit() {
        return template.inUserUnits(isUneven() ? conformity().worst().limit() : tolerance * pose.scale());
    }

    /** The gap at the place that uses most of its limit, in the units of {@link #limit} and the query's own coordinates. */
    public Deviation deviation() {
        double unit = pose.scale() * template.unit;
        if (!isUneven()) {
            return largestGap();
        }
        Point worst = query.boundary.toOriginal.apply(conformity().worst().at());
        return new Deviation(
                conformity().worst().gap() * template.unit,
                cover == null ? rms * unit : conformity().rmsSeen() * template.unit,
                worst.x(),
                worst.y());
    }

    /** The same for the largest gap, whatever the limits are. */
    public Deviation largestGap() {
        double unit = pose.scale() * template.unit;
        Point worst = query.boundary.toOriginal.apply(
                forwards.max >= backwards().max * pose.scale()
                        ? new Point(forwards.worstX, forwards.worstY)
                        : pose.inverse().apply(new Point(backwards().worstX, backwards().worstY)));
        return new Deviation(max * unit, rms * unit, worst.x(), worst.y());
    }

    /** Every stretch and hole that is beyond its limit, the worst first, up to a bound. */
    public List<Flaw> flaws() {
        return conformity().flaws().stream()
                .map(found -> {
                    Point at = query.boundary.toOriginal.apply(found.at());
                    return new Flaw(
                            found.kind(),
                            found.gap() * template.unit,
                            template.inUserUnits(found.limit()),
                            at.x(),
                            at.y());
                })
                .toList();
    }

    /** So many points along what the query has of the entry, in the query's units. */
    Ring pointsSeen(int count) {
        if (cover == null) {
            return query.boundary.rings.get(0).resample(count);
        }
        List<Point> seen = conformity().seen();
        int kept = Math.min(count, seen.size());
        return Ring.of(IntStream.range(0, kept)
                .mapToObj(i -> seen.get(i * seen.size() / kept))
                .flatMapToDouble(at -> DoubleStream.of(at.x(), at.y()))
                .toArray());
    }

    /** The map from the entry's own coordinates to the query's. */
    public Similarity map() {
        return template.boundary.toOriginal.inverse().then(pose.inverse()).then(query.boundary.toOriginal);
    }

    /** The label's measures, as taken of the query. */
    public List<Measurement> measurements() {
        return template.measure(query.specimen, map());
    }

    /** The share of the query's boundary that lies on the entry's to within the camera's noise. */
    public double exactShare() {
        double noise = Math.max(
                Math.max(query.grain * pose.scale(), template.grain) * EXACT_PIXELS,
                EXACT * template.boundary.diameter());
        return fromQuery(query.close, noise, noise, false).share();
    }

    /** Whether the query lies on the entry wherever the entry's label does not vary. */
    public boolean agreesWhereSteady() {
        int[] steady = template.steady(query.boundary, query.close, pose);
        double slack = template.symmetry().slack;
        return fromQuery(steady, slack, slack, true).max <= slack;
    }

    /** The gap at each of some samples of the query, in the entry's units: positive where the query has more material. */
    double[] gapsAt(int[] samples) {
        Gaps gaps = fromQuery(new int[0], tolerance * pose.scale(), tolerance * pose.scale(), false);
        return Arrays.stream(samples)
                .mapToDouble(i -> gaps.gapAt(query.boundary.x[i], query.boundary.y[i]))
                .toArray();
    }

    private Gaps fromQuery(int[] samples, double within, double cap, boolean exact) {
        Roll rolled = roll;
        return new Gaps(
                query.boundary,
                samples,
                pose,
                template.boundary,
                template.edges,
                within,
                cap,
                exact,
                rolled == null
                        ? null
                        : (cursor, x, y, bias) -> rolled.onEntry(cursor, pose.x(x, y), pose.y(x, y), bias));
    }

    /** What the two shapes' insets add to a gap, in the entry's units. */
    double bias() {
        return query.boundary.inset * pose.scale() - template.boundary.inset;
    }

    Conformity conformity() {
        conformity = conformity == null ? new Conformity(this) : conformity;
        return conformity;
    }

    /** Whether the limit differs from place to place. */
    private boolean isUneven() {
        return cover != null || !template.statesTolerance() || !template.zones.isEmpty();
    }

    private double distance(double cappedMean) {
        return distance(query, cappedMean, max);
    }

    /** The {@link #distance} of an entry that is this far off everywhere. */
    public static double distanceOfEvenGap(Workpiece query, double gap) {
        return distance(query, Gaps.capped(gap, query.cap), gap);
    }

    private static double distance(Workpiece query, double cappedMean, double max) {
        return cappedMean + MAX_WEIGHT * Math.min(max, MAX_CAPS * query.cap);
    }

    /** From the entry to the query. A rough inspection has not measured it. */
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
        if (cover != null) {
            return conformity().worst().strain() <= 1;
        }
        return depth == Depth.FULL
                && holes.agree
                && (max <= tolerance || isExcusable())
                && (!isUneven() || conformity().worst().strain() <= 1);
    }

    /** Whether a closer look could end in a pass.  */
    public boolean mayPass() {
        return holes.agree && (max <= ROUGH_ROOM * tolerance || isExcusable());
    }

    /** Whether what is beyond the tolerance may all lie in zones, or where the label's samples vary. */
    private boolean isExcusable() {
        return template.hasLoosePlaces()
                && forwards.share() >= EXCUSABLE
                && max <= ROUGH_ROOM * (tolerance + template.loosest() / pose.scale());
    }

    /** Farther overall, or at the worst place, by more than noise could make it. */
    public boolean isClearlyFartherThan(Inspection other) {
        return other.isClearlyMore(rms, other.rms)
                || (max > CLEAR_MAX * other.max + NOISE_PEAK * other.noise() && rms > other.rms);
    }

    /** Whether one rms on this query exceeds another by more than noise could make it. */
    public boolean isClearlyMore(double oneRms, double otherRms) {
        return oneRms > CLEAR_RMS * otherRms + noise();
    }

    private double noise() {
        return Math.max(NOISE_TOLERANCES * tolerance, NOISE_PIXELS * query.boundary.pixel);
    }

    public boolean holesAgree() {
        return cover != null || holes.agree;
    }

    /** Whether most of the two boundaries coincide closely, as with a local flaw, or nearly all of them loosely. */
    public boolean recognisable() {
        return coincides(RECOGNISABLE) || (forwards.share() >= ALL_ROUND && found() >= ALL_ROUND);
    }

    public boolean coincides(double share) {
        return forwards.share() >= share
                && found() >= share
                && forwards.meanWithin() <= COINCIDENT * tolerance * pose.scale();
    }
}
