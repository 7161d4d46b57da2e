package dev.shapeline.core.gauge;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes an entry's measures on parts. Safe to share between threads.
 *
 * <p>A silhouette does not show which of a symmetric part's equal features is the one that was meant. So a measure holds
 * for all of them, except those that have a measure of their own, and its value is the one nearest to a limit. Features
 * that are equal only in a mirror give the value only when they fail. Where the measures tell the orientations apart, the
 * part is taken in the one that fails the fewest.
 */
public final class Gauge {
    /** Two drawn angles within this many degrees are the same. */
    private static final double SAME_DEG = 0.1;
    /** So are two lengths within this share of a pixel, or on a drawing this share of what rounding may move a point. */
    private static final double SAME_PIXELS = 0.75;

    private static final double SAME_DRAWN = 0.2;
    /** Values are given to nine places, so that the rounding errors of a pose do not put an exact copy past a limit. */
    private static final double PLACES = 1e9;

    /** For each measure, the orientations that bring an equal feature to its place. The first is 0. */
    private record Plan(Orientations orientations, List<int[]> equal) {}

    private final List<Measure> measures;
    private final @Nullable Double mmPerUnit;
    private final Unit taughtIn;
    private final Edges edges;
    private final List<Dimension> dimensions;
    private final double[] nominal;
    private final Map<Integer, Plan> plans = new ConcurrentHashMap<>();

    /**
     * Finds the features that the entry's measures name.
     *
     * @throws UnusableShapeException naming a measure that cannot be taken, or a zone or limits that make no sense
     */
    public Gauge(Shape entry, Silhouette cleaned) {
        measures = entry.teaching().measures();
        mmPerUnit = entry.mmPerUnit();
        taughtIn = entry.teaching().anySize() && mmPerUnit == null ? Unit.ANY : Unit.of(entry, cleaned);
        edges = new Edges(entry, cleaned);
        EntryChecks.require(entry.teaching(), edges);
        dimensions =
                measures.stream().map(measure -> Dimension.of(edges, measure)).toList();
        nominal = new double[measures.size()];
        for (int m = 0; m < nominal.length; m++) {
            nominal[m] = value(m, PosedEdges.of(edges), entryUnit());
            if (Double.isNaN(nominal[m])) {
                throw EntryChecks.fault(
                        measures.get(m), "its feature is too small or too rough to measure on the entry itself");
            }
            if (measures.get(m).kind() == Measure.Kind.DISTANCE && nominal[m] <= edges.grain(0) * entryUnit()) {
                throw EntryChecks.fault(measures.get(m), EntryChecks.SAME_FEATURE);
            }
        }
    }

    /** The same, or null for an entry that has neither measures nor zones to check. */
    public static @Nullable Gauge of(Shape entry, Silhouette cleaned) {
        Teaching taught = entry.teaching();
        return taught.measures().isEmpty() && taught.zones().isEmpty() ? null : new Gauge(entry, cleaned);
    }

    /** What the measures give on the entry itself. */
    public List<Measurement> nominal() {
        return IntStream.range(0, nominal.length)
                .mapToObj(m -> measurement(m, nominal[m]))
                .toList();
    }

    /**
     * One measurement for each measure, in their order. Lengths are the query's own when both shapes are in mm, or in pixels
     * that count. Otherwise the pose takes up the size, and they are in the units of the entry's tolerance.
     *
     * @param symmetry the entry's order of rotational symmetry, with 0 for a round part
     */
    public List<Measurement> measure(Shape query, Silhouette cleaned, Similarity entryToQuery, int symmetry) {
        if (measures.isEmpty()) {
            return List.of();
        }
        double unit = taughtIn.isSameAs(Unit.of(query, cleaned))
                ? requireNonNullElse(query.mmPerUnit(), 1.0) * entryToQuery.scale()
                : entryUnit();
        Plan plan = plans.computeIfAbsent(symmetry, this::plan);
        PosedEdges part = new PosedEdges(new Edges(query, cleaned), entryToQuery.inverse());
        Double[][] values = new Double[measures.size()][plan.orientations.count()];
        List<Measurement> best = lying(0, plan, part, unit, values);
        for (int lie = 1; lie < plan.orientations.count() && failures(best) > 0; lie++) {
            List<Measurement> other = lying(lie, plan, part, unit, values);
            best = failures(other) < failures(best) ? other : best;
        }
        return best;
    }

    /** The measurements if the part lies in one orientation. {@code values} keeps what has been read. */
    private List<Measurement> lying(int lie, Plan plan, PosedEdges part, double unit, Double[][] values) {
        List<Measurement> found = new ArrayList<>();
        for (int m = 0; m < measures.size(); m++) {
            double worst = Double.NaN;
            for (int equal : plan.equal.get(m)) {
                int place = isCentral(m, plan.orientations) ? 0 : plan.orientations.then(equal, lie);
                if (values[m][place] == null) {
                    values[m][place] = value(m, part.seenFrom(plan.orientations.move(place)), unit);
                }
                double value = values[m][place];
                boolean counts = equal < plan.orientations.turns || !passes(m, value);
                worst = equal == 0 || (counts && margin(m, value) < margin(m, worst)) ? value : worst;
            }
            found.add(measurement(m, worst));
        }
        return List.copyOf(found);
    }

    private Plan plan(int symmetry) {
        Orientations orientations = new Orientations(edges, symmetry);
        return new Plan(
                orientations,
                IntStream.range(0, measures.size())
                        .mapToObj(m -> IntStream.range(0, isCentral(m, orientations) ? 1 : orientations.count())
                                .filter(k -> k == 0 || isEqual(m, orientations, k))
                                .toArray())
                        .toList());
    }

    private boolean isCentral(int m, Orientations orientations) {
        Point axis = dimensions.get(m).axis();
        return axis != null && axis.distance(orientations.pivot) <= orientations.slack;
    }

    /** Whether an orientation brings a feature to a measure's place that is like its own, and that no other measure names. */
    private boolean isEqual(int m, Orientations orientations, int orientation) {
        Similarity move = orientations.move(orientation);
        double value = value(m, PosedEdges.of(edges).seenFrom(move), entryUnit());
        double same = !measures.get(m).kind().isLength()
                ? SAME_DEG
                : (edges.noise > 0 ? SAME_PIXELS : SAME_DRAWN) * edges.grain(0) * entryUnit();
        boolean alike =
                Math.abs(value - nominal[m]) <= same || (hasLimits(m) && passes(m, nominal[m]) && passes(m, value));
        List<Point> moved = anchors(m).stream().map(move::apply).toList();
        return alike
                && IntStream.range(0, measures.size())
                        .noneMatch(other -> other != m
                                && (hasLimits(other) || !hasLimits(m))
                                && measures.get(other).kind() == measures.get(m).kind()
                                && coincide(anchors(other), moved, orientations.slack)
                                && !coincide(anchors(other), anchors(m), orientations.slack));
    }

    /** Where the features of a measure lie on the entry, wherever on them its points were put. */
    public List<Point> anchors(int m) {
        return dimensions.get(m).anchors();
    }

    private static boolean coincide(List<Point> some, List<Point> others, double slack) {
        return some.stream().allMatch(one -> others.stream().anyMatch(other -> one.distance(other) <= slack));
    }

    /** A mean that passes gives way to a place in its stretch that does not. */
    private double value(int m, PosedEdges part, double unit) {
        Reading reading = dimensions.get(m).read(part);
        double factor = measures.get(m).kind().isLength() ? unit : 1;
        double[] values = DoubleStream.of(reading.value(), reading.least(), reading.greatest())
                .map(value -> Math.rint(value * factor * PLACES) / PLACES)
                .toArray();
        return Arrays.stream(values)
                .filter(value -> !passes(m, value))
                .findFirst()
                .orElse(values[0]);
    }

    /** How far a value is inside its limits. Without limits, it falls with the distance from the entry's own value. */
    private double margin(int m, double value) {
        Double min = measures.get(m).min();
        Double max = measures.get(m).max();
        if (!Double.isFinite(value)) {
            return Double.NEGATIVE_INFINITY;
        }
        return hasLimits(m)
                ? Math.min(
                        min == null ? Double.POSITIVE_INFINITY : value - min,
                        max == null ? Double.POSITIVE_INFINITY : max - value)
                : -Math.abs(value - nominal[m]);
    }

    private boolean hasLimits(int m) {
        return measures.get(m).min() != null || measures.get(m).max() != null;
    }

    private boolean passes(int m, double value) {
        return hasLimits(m) ? margin(m, value) >= 0 : Double.isFinite(value);
    }

    private Measurement measurement(int m, double value) {
        return new Measurement(measures.get(m).name(), Double.isFinite(value) ? value : null, passes(m, value));
    }

    private double entryUnit() {
        return mmPerUnit == null ? 1 : mmPerUnit;
    }

    private static long failures(List<Measurement> measurements) {
        return measurements.stream().filter(one -> !one.ok()).count();
    }
}
