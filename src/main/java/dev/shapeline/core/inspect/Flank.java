package dev.shapeline.core.inspect;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A row of like teeth on an entry's outline: one side of what may be a thread. It has axes of its own, along the row as the
 * outline runs and outwards from its crests. Lengths are in the units of the entry's {@link Boundary}. The shares were set by
 * trial on generated machine screws, wood screws, studs and worms.
 *
 * @param root how far out the roots lie, which is below 0
 * @param mean how far out a plain shank of the same material would lie
 * @param crest how far out the crests reach
 * @param whole the stretch in which every tooth is fully formed, a whole number of pitches long
 * @param all the same with the run-out and the tip
 * @param tapering the stretch in which the teeth may follow a cone: all of the part but its very ends, which tell its length
 * @param roots how far out each root lies, the first of them half a pitch along
 */
record Flank(
        Point origin,
        double alongX,
        double alongY,
        double pitch,
        double root,
        double mean,
        double crest,
        Span whole,
        Span all,
        Span tapering,
        List<Double> roots) {
    record Span(double from, double to) {
        boolean holds(double along) {
            return along >= from && along <= to;
        }

        double middle() {
            return (from + to) / 2;
        }

        double length() {
            return to - from;
        }
    }

    /** A tooth is fully formed when its crest and its root are within this share of the depth, or a pixel, of the usual ones. */
    private static final double FORMED = 0.12;

    private static final int FEWEST_FORMED = 3;

    /** At another roll, the run-out may end this many pitches beyond the entry's last crest. */
    private static final double RUN_OUT = 1.75;

    /** In pitches. */
    private static final double VERY_END = 0.25;

    /** Deeper teeth, for their pitch, are pins. */
    private static final double DEEPEST = 1.2;

    /** A point tells where the teeth are within this share of their depth beyond their crests and roots. */
    private static final double REACH = 0.5;

    /** Where they grow or dwindle, only what lies within this share may have moved with them. */
    private static final double END_REACH = 0.25;

    /** The flank of a ring that has these crests, by their numbers in the row from 0. Empty where too few teeth are alike. */
    static Optional<Flank> through(Ring ring, NavigableMap<Integer, Point> row, double pixel) {
        Flank line = line(row, pixel);
        int teeth = row.lastKey();
        double[] crests = new double[teeth + 1];
        double[] roots = new double[teeth];
        double[] areas = new double[teeth];
        Arrays.fill(crests, Double.NEGATIVE_INFINITY);
        Arrays.fill(roots, Double.POSITIVE_INFINITY);
        int first = nearest(ring, row.firstEntry().getValue());
        int count = Math.floorMod(nearest(ring, row.lastEntry().getValue()) - first, ring.size());
        for (int i = 0; i <= count; i++) {
            Point at = ring.point((first + i) % ring.size());
            Point next = ring.point((first + Math.min(i + 1, count)) % ring.size());
            double place = line.along(at.x(), at.y()) / line.pitch;
            double out = line.out(at.x(), at.y());
            int crest = (int) Math.max(0, Math.min(teeth, Math.rint(place)));
            int root = (int) Math.max(0, Math.min(teeth - 1, Math.floor(place)));
            crests[crest] = Math.max(crests[crest], out);
            roots[root] = Math.min(roots[root], out);
            areas[root] +=
                    (line.along(next.x(), next.y()) / line.pitch - place) * (out + line.out(next.x(), next.y())) / 2;
        }
        double crest = Quantile.of(crests, 0.5);
        double root = Quantile.of(roots, 0.5);
        double slack = Math.max(pixel, FORMED * (crest - root));
        int[] formed = IntStream.range(0, teeth)
                .filter(k -> Math.abs(roots[k] - root) <= slack
                        && Math.abs(crests[k] - crest) <= slack
                        && Math.abs(crests[k + 1] - crest) <= slack)
                .toArray();
        if (formed.length < FEWEST_FORMED
                || !(crest - root <= DEEPEST * line.pitch)
                || !Arrays.stream(roots).allMatch(Double::isFinite)) {
            return Optional.empty();
        }
        DoubleSummaryStatistics part = IntStream.range(0, ring.size())
                .mapToDouble(i -> line.along(ring.x(i), ring.y(i)))
                .summaryStatistics();
        return Optional.of(new Flank(
                line.origin,
                line.alongX,
                line.alongY,
                line.pitch,
                root,
                Arrays.stream(formed).mapToDouble(k -> areas[k]).average().orElseThrow(),
                crest,
                new Span((formed[0] + 0.5) * line.pitch, (formed[formed.length - 1] + 0.5) * line.pitch),
                new Span(-RUN_OUT * line.pitch, (teeth + RUN_OUT) * line.pitch),
                new Span(part.getMin() + VERY_END * line.pitch, part.getMax() - VERY_END * line.pitch),
                Arrays.stream(roots).boxed().toList()));
    }

    double along(double x, double y) {
        return (x - origin.x()) * alongX + (y - origin.y()) * alongY;
    }

    double out(double x, double y) {
        return (x - origin.x()) * alongY - (y - origin.y()) * alongX;
    }

    /** The point of the crests' line that lies so far along. */
    Point at(double along) {
        return new Point(origin.x() + along * alongX, origin.y() + along * alongY);
    }

    /** Whether a point that lies so far out is near the fully formed teeth. */
    boolean reaches(double out) {
        return out > root - REACH * (crest - root) && out < crest + REACH * (crest - root);
    }

    /** Whether a point is among the teeth of the run-out or the tip. A pointed tip goes on tapering beyond its last root. */
    boolean isAtAnEnd(double along, double out) {
        double place = along / pitch - 0.5;
        int last = roots.size() - 1;
        int k = (int) Math.max(0, Math.min(last - 1, Math.floor(place)));
        double slope = roots.get(k + 1) - roots.get(k);
        double lowest = tapering.holds(along)
                ? Math.min(Math.min(root, Math.min(roots.get(k), roots.get(k + 1))), roots.get(k) + (place - k) * slope)
                : root;
        double margin = END_REACH * (crest - root);
        return all.holds(along) && out > lowest - margin && out < crest + margin;
    }

    /** The axes alone: the line that the most crests lie on, without those that a tip or a run-out has cut. */
    private static Flank line(NavigableMap<Integer, Point> row, double pixel) {
        List<Integer> numbers = List.copyOf(row.keySet());
        List<Integer> most = List.of();
        for (int i = 0, reach = Math.max(2, numbers.size() / 3); i + reach < numbers.size(); i++) {
            Flank trial = line(row, numbers.subList(i, i + reach + 1));
            double slack = Math.max(pixel, FORMED * trial.pitch / 2);
            List<Integer> on = row.entrySet().stream()
                    .filter(crest -> Math.abs(trial.out(
                                    crest.getValue().x(), crest.getValue().y()))
                            <= slack)
                    .map(Map.Entry::getKey)
                    .toList();
            most = on.size() > most.size() ? on : most;
        }
        return line(row, most.size() < 2 ? numbers : most);
    }

    private static Flank line(Map<Integer, Point> row, List<Integer> numbers) {
        Similarity steps = Similarity.fit(
                Ring.of(numbers.stream()
                        .flatMapToDouble(k -> DoubleStream.of(k, 0))
                        .toArray()),
                Ring.of(numbers.stream()
                        .map(k -> requireNonNull(row.get(k)))
                        .flatMapToDouble(at -> DoubleStream.of(at.x(), at.y()))
                        .toArray()),
                false);
        double pitch = steps.scale();
        Span none = new Span(0, 0);
        return new Flank(
                new Point(steps.tx(), steps.ty()),
                steps.a() / pitch,
                steps.b() / pitch,
                pitch,
                0,
                0,
                0,
                none,
                none,
                none,
                List.of());
    }

    private static int nearest(Ring ring, Point point) {
        return IntStream.range(0, ring.size())
                .boxed()
                .min(Comparator.comparingDouble(i -> ring.point(i).distance(point)))
                .orElseThrow();
    }
}
