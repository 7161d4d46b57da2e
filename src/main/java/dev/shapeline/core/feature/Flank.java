package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.support.Quantile;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A row of like teeth on an entry's outline: one side of what may be a thread. Lengths are in the units of the entry's
 * {@link Boundary}. The shares were set by trial on generated machine screws, wood screws, studs and worms.
 *
 * @param root how far out the roots lie, which is below 0
 * @param mean how far out a plain shank of the same material would lie
 * @param crest how far out the crests reach
 * @param whole the stretch in which every tooth is fully formed, a whole number of pitches long
 * @param all the same with the run-out and the tip
 * @param tips the stretches in which the teeth may follow a cone to any depth. They stop short of the very ends,
 *     which tell the length of the part
 * @param crests how far out each crest reaches, the first of them at the origin
 * @param deepest how far out the deepest root lies
 */
public record Flank(
        RowAxes axes,
        double root,
        double mean,
        double crest,
        Span whole,
        Span all,
        List<Span> tips,
        List<Double> crests,
        double deepest) {
    public record Span(double from, double to) {
        public boolean holds(double along) {
            return along >= from && along <= to;
        }

        public double middle() {
            return (from + to) / 2;
        }

        public double length() {
            return to - from;
        }
    }

    /** A tooth is fully formed when its crest and its root are within this share of the depth, or a pixel, of the usual ones. */
    static final double FORMED = 0.12;

    private static final int FEWEST_FORMED = 3;

    /** At another roll, the run-out may end this many pitches beyond the entry's last crest. */
    private static final double RUN_OUT = 1.75;

    /** In pitches: the very end of a tip, and how far that may lie beyond the last crest. */
    private static final double VERY_END = 0.25;

    private static final double LONGEST_TIP = 3;

    /** Deeper teeth, for their pitch, are pins. */
    private static final double DEEPEST = 1.2;

    /** So are those with this share of both sides steeper than this. An Acme thread rises 3.9 in 1. */
    private static final double UPRIGHT_SHARE = 0.25;

    private static final double UPRIGHT = 6;

    /** A point tells where the teeth are within this share of their depth beyond their crests and roots. */
    private static final double REACH = 0.5;

    /** Where they grow or dwindle, only what lies within this share may have moved with them. */
    private static final double END_REACH = 0.25;

    /** The flank of a ring that has these crests, by their numbers in the row from 0. Empty where too few teeth are alike. */
    static Optional<Flank> through(Ring ring, NavigableMap<Integer, Point> row, double pixel) {
        RowAxes line = RowAxes.of(row, pixel);
        int teeth = row.lastKey();
        double[] crests = new double[teeth + 1];
        double[] roots = new double[teeth];
        double[] areas = new double[teeth];
        Arrays.fill(crests, Double.NEGATIVE_INFINITY);
        Arrays.fill(roots, Double.POSITIVE_INFINITY);
        double[] upright = new double[2];
        int first = nearest(ring, row.firstEntry().getValue());
        int count = Math.floorMod(nearest(ring, row.lastEntry().getValue()) - first, ring.size());
        for (int i = 0; i <= count; i++) {
            Point at = ring.point((first + i) % ring.size());
            Point next = ring.point((first + Math.min(i + 1, count)) % ring.size());
            double place = line.along(at.x(), at.y()) / line.pitch();
            double out = line.out(at.x(), at.y());
            double rise = line.out(next.x(), next.y()) - out;
            if (Math.abs(rise) > UPRIGHT * (line.along(next.x(), next.y()) - place * line.pitch())) {
                upright[rise > 0 ? 0 : 1] += Math.abs(rise);
            }
            int crest = (int) Math.max(0, Math.min(teeth, Math.rint(place)));
            int root = (int) Math.max(0, Math.min(teeth - 1, Math.floor(place)));
            crests[crest] = Math.max(crests[crest], out);
            roots[root] = Math.min(roots[root], out);
            areas[root] +=
                    (line.along(next.x(), next.y()) / line.pitch() - place) * (out + line.out(next.x(), next.y())) / 2;
        }
        double crest = Quantile.median(crests);
        double root = Quantile.median(roots);
        double slack = Math.max(pixel, FORMED * (crest - root));
        int[] formed = IntStream.range(0, teeth)
                .filter(k -> Math.abs(roots[k] - root) <= slack
                        && Math.abs(crests[k] - crest) <= slack
                        && Math.abs(crests[k + 1] - crest) <= slack)
                .toArray();
        boolean pins = Math.min(upright[0], upright[1]) > UPRIGHT_SHARE * teeth * (crest - root);
        if (pins
                || formed.length < FEWEST_FORMED
                || !(crest - root <= DEEPEST * line.pitch())
                || !Arrays.stream(roots).allMatch(Double::isFinite)) {
            return Optional.empty();
        }
        Span whole = new Span((formed[0] + 0.5) * line.pitch(), (formed[formed.length - 1] + 0.5) * line.pitch());
        return Optional.of(new Flank(
                line,
                root,
                Arrays.stream(formed).mapToDouble(k -> areas[k]).average().orElseThrow(),
                crest,
                whole,
                new Span(-RUN_OUT * line.pitch(), (teeth + RUN_OUT) * line.pitch()),
                Stream.of(
                                tip(line, ring, whole.from, 0, -1, root - slack, crest + slack),
                                tip(line, ring, whole.to, teeth * line.pitch(), 1, root - slack, crest + slack))
                        .flatMap(Optional::stream)
                        .toList(),
                Arrays.stream(crests).boxed().toList(),
                Arrays.stream(roots).min().orElseThrow()));
    }

    /** The stretch from the formed teeth to the part's end in one direction, if that comes soon after the last crest, and is a point and no head. */
    private static Optional<Span> tip(
            RowAxes line, Ring ring, double from, double lastCrest, int way, double narrow, double widest) {
        double end = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < ring.size(); i++) {
            double beyond = way * (line.along(ring.x(i), ring.y(i)) - lastCrest);
            if (beyond > 0 && line.out(ring.x(i), ring.y(i)) > widest) {
                return Optional.empty();
            }
            end = Math.max(end, beyond);
        }
        double to = lastCrest + way * (end - VERY_END * line.pitch());
        boolean blunt = IntStream.range(0, ring.size())
                .anyMatch(i ->
                        way * (line.along(ring.x(i), ring.y(i)) - to) > 0 && line.out(ring.x(i), ring.y(i)) > narrow);
        return blunt || end > LONGEST_TIP * line.pitch()
                ? Optional.empty()
                : Optional.of(new Span(Math.min(from, to), Math.max(from, to)));
    }

    public double pitch() {
        return axes.pitch();
    }

    /** Whether a point that lies so far out is near the fully formed teeth. */
    public boolean reaches(double out) {
        return out > root - REACH * (crest - root) && out < crest + REACH * (crest - root);
    }

    /** Whether a point is among the teeth of the run-out or the tip. */
    public boolean isAtAnEnd(double along, double out) {
        double margin = END_REACH * (crest - root);
        return out < crest + margin
                && !whole.holds(along)
                && ((all.holds(along) && out > deepest - margin)
                        || tips.stream().anyMatch(tip -> tip.holds(along)));
    }

    private static int nearest(Ring ring, Point point) {
        return IntStream.range(0, ring.size())
                .boxed()
                .min(Comparator.comparingDouble(i -> ring.point(i).distance(point)))
                .orElseThrow();
    }
}
