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
 * @param tapers whether no teeth are alike, so that {@code whole} is only where they are deepest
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
        double deepest,
        boolean tapers) {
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

    /** No crest of a tapered row lies more than so many pitches below the highest. Those of a gear do. */
    private static final double MOST_TAPER = 0.8;

    /** A point tells where the teeth are within this share of their depth beyond their crests and roots. */
    private static final double REACH = 0.5;

    /** Where they grow or dwindle, only what lies within this share may have moved with them. */
    private static final double END_REACH = 0.25;

    /** The flank of a ring that has these crests, by their numbers in the row from 0. Empty where too few teeth are alike. */
    static Optional<Flank> through(Ring ring, NavigableMap<Integer, Point> row, double pixel) {
        Teeth teeth = new Teeth(ring, row, RowAxes.of(row, pixel));
        double crest = Quantile.median(teeth.crests);
        double root = Quantile.median(teeth.roots);
        double slack = Math.max(pixel, FORMED * (crest - root));
        int[] formed = IntStream.range(0, teeth.roots.length)
                .filter(k -> Math.abs(teeth.roots[k] - root) <= slack
                        && Math.abs(teeth.crests[k] - crest) <= slack
                        && Math.abs(teeth.crests[k + 1] - crest) <= slack)
                .toArray();
        return formed.length >= FEWEST_FORMED && teeth.suitAThread(crest - root)
                ? Optional.of(of(ring, teeth, formed, root, crest, pixel, false))
                : Optional.empty();
    }

    /** The flank of a short wood screw, whose teeth grow and at once dwindle. Its deepest stand for the formed ones. */
    static Optional<Flank> tapered(Ring ring, NavigableMap<Integer, Point> row, double pixel) {
        return IntStream.rangeClosed(0, row.size() > FEWEST_FORMED + 1 ? row.lastKey() - FEWEST_FORMED : -1)
                .mapToObj(
                        k -> IntStream.rangeClosed(k, k + FEWEST_FORMED).boxed().toList())
                .filter(row.keySet()::containsAll)
                .flatMap(some ->
                        tapered(ring, new Teeth(ring, row, RowAxes.through(row, some)), some.get(0), pixel).stream())
                .max(Comparator.comparingDouble(flank -> flank.crest - flank.root));
    }

    private static Optional<Flank> tapered(Ring ring, Teeth teeth, int first, double pixel) {
        int[] formed = IntStream.range(first, first + FEWEST_FORMED).toArray();
        double crest = Quantile.median(Arrays.copyOfRange(teeth.crests, first, first + FEWEST_FORMED + 1));
        double root = Quantile.median(Arrays.copyOfRange(teeth.roots, first, first + FEWEST_FORMED));
        return teeth.suitAThread(crest - root)
                        && Arrays.stream(teeth.crests)
                                .allMatch(one -> one <= crest + END_REACH * (crest - root)
                                        && one >= crest - MOST_TAPER * teeth.line.pitch())
                ? Optional.of(of(ring, teeth, formed, root, crest, pixel, true))
                : Optional.empty();
    }

    private static Flank of(
            Ring ring, Teeth row, int[] formed, double root, double crest, double pixel, boolean tapers) {
        RowAxes line = row.line;
        int teeth = row.roots.length;
        double slack = Math.max(pixel, FORMED * (crest - root));
        Span whole = new Span((formed[0] + 0.5) * line.pitch(), (formed[formed.length - 1] + 0.5) * line.pitch());
        return new Flank(
                line,
                root,
                Arrays.stream(formed).mapToDouble(k -> row.areas[k]).average().orElseThrow(),
                crest,
                whole,
                new Span(-RUN_OUT * line.pitch(), (teeth + RUN_OUT) * line.pitch()),
                Stream.of(
                                tip(line, ring, whole.from, 0, -1, root - slack, crest + slack),
                                tip(line, ring, whole.to, teeth * line.pitch(), 1, root - slack, crest + slack))
                        .flatMap(Optional::stream)
                        .toList(),
                Arrays.stream(row.crests).boxed().toList(),
                Arrays.stream(row.roots).min().orElseThrow(),
                tapers);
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

    /** Whether a place lies among the teeth of a row that tapers. */
    public boolean tapersAt(double along) {
        return tapers && along >= -0.5 * pitch() && along <= (crests.size() - 0.5) * pitch();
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
}
