package dev.shapeline.core.match.heap;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.ArcTable;
import dev.shapeline.core.match.fit.Arcs;
import dev.shapeline.core.match.fit.Quarters;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.NearestMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds poses in which a quarter of an entry's outline lies on the boundary of a heap, and little of the rest outside it.
 * For one thread. The thresholds were set by trial on generated heaps.
 */
final class HeapLeads {
    /**
     * A pose from the heap's units to the entry's.
     *
     * @param support how well it follows the heap, to rank it by
     * @param sample of the heap, in the middle of the stretch that gave it
     */
    record Lead(RigidEntry entry, Similarity pose, double support, int sample) {
        static final Comparator<Lead> BEST_FIRST = (one, other) -> Double.compare(other.support, one.support);
    }

    /** A part whose outline is a smaller share of the heap's is not looked for. Without a scale, the first must be larger. */
    private static final int SHORTEST_LEVEL = HeapArcs.levelOfShare(0.015);

    private static final int SHORTEST_UNSCALED_LEVEL = HeapArcs.levelOfShare(0.12);
    /** No part's outline is more than twice the heap's. */
    private static final int LONGEST_LEVEL = HeapArcs.levelOfShare(2);
    /** Parts are looked for in classes of size, the largest first. One spans a factor of 1.6. */
    private static final int LEVELS_A_CLASS = 8;

    static final int SIZE_CLASSES = SHORTEST_LEVEL / LEVELS_A_CLASS + 1;

    private static final double LEAST_SCORE = 0.985;
    private static final double LEAST_ROUND_SCORE = 0.97;
    /** Most parts have a stretch that scores this, and few others do. At an unknown size, too many score less. */
    private static final double CLOSE_SCORE = 0.996;
    /** The share of its probes that such a part has on the heap. */
    private static final double CLOSE_ON = 0.6;
    /** An entry's stretches that are looked for where a long run of its outline must be seen: one may be straight. */
    private static final double ARCS_ON_A_RUN = 3;
    /** A rough pose is within this of the true one, in the entry's radii. */
    static final double ROUGH = 0.1;
    /** A member must newly explain this share of its own boundary. */
    static final double LEAST_SEEN = 0.3;
    /** A rival is fitted only if it roughly follows this share of what the member explains. */
    static final double ROUGHLY_ALL = 0.9;
    /** Of the probes that a rival must have on the member's samples, a rough pose finds at least this share there. */
    private static final double ROUGHLY_ON = 0.7;
    /** The share of the probes that may be outside the heap. */
    private static final double MOST_OUTSIDE = 0.15;
    /** One budget point buys this many comparisons of stretches. */
    private static final int COMPARISONS_A_POINT = 64;

    private final Workpiece heap;
    private final List<RigidEntry> entries;
    private final NearestMap map;
    private final HeapArcs arcs;
    private final double area;
    /** For each entry, its units in one of the heap's, or NaN while that is unknown; and its level at that scale. */
    private final double[] scales;

    private final int[] levels;
    private @Nullable Search latest;

    HeapLeads(Workpiece heap, List<RigidEntry> entries, NearestMap map) {
        this.heap = heap;
        this.entries = entries;
        this.map = map;
        arcs = new HeapArcs(heap);
        area = heap.boundary.rings.get(0).signedArea();
        scales = new double[entries.size()];
        levels = new int[entries.size()];
        takeSize(Double.NaN);
    }

    /** Looks for all further parts at the scale of this one: they lie under one camera. */
    void takeScaleFrom(Template entry, Similarity pose) {
        takeSize(entry.unit * pose.scale());
    }

    /** Whether some entry is still looked for at every size. */
    boolean lacksScale() {
        return Arrays.stream(scales).anyMatch(Double::isNaN);
    }

    private void takeSize(double guessed) {
        for (int i = 0; i < scales.length; i++) {
            RigidEntry entry = entries.get(i);
            double known = heap.size.over(entry.features.size);
            scales[i] = Double.isNaN(known) ? guessed / entry.quarters().unit() : known;
            levels[i] = arcs.levelOf(entry.quarters().outline() / scales[i]);
        }
    }

    /** The leads of one class of size that follow some samples of the heap closely, best first. */
    List<Lead> close(BitSet samples, int sizeClass) {
        Search search = among(samples);
        for (int i = 0; i < scales.length; i++) {
            if (Double.isNaN(scales[i])) {
                search.atAnySize(entries.get(i), sizeClass);
            } else if (Math.max(0, levels[i]) / LEVELS_A_CLASS == sizeClass && search.seen(i) >= CLOSE_ON) {
                search.atItsSize(i, CLOSE_SCORE, 1, CLOSE_ON);
            }
        }
        return search.take();
    }

    /** Every lead on some samples, best first. Entries of unknown size are left to {@link #close}. */
    List<Lead> loose(BitSet samples) {
        Search search = among(samples);
        for (int i = 0; i < scales.length; i++) {
            if (search.seen(i) >= LEAST_SEEN) {
                search.atItsSize(i, LEAST_SCORE, 1, LEAST_SEEN);
            }
        }
        return search.take();
    }

    /** The leads of entries that could follow all of a member's own samples, with those guesses that could. */
    List<Lead> along(BitSet own, List<Lead> guesses) {
        Search search = among(own);
        guesses.forEach(guess -> search.probe(guess.entry, guess.pose, guess.sample, LEAST_SEEN));
        double run = longestRun(own) / (double) own.cardinality();
        for (int i = 0; i < scales.length; i++) {
            // No shorter entry explains as much, and one far longer would be mostly hidden.
            double seen = search.seen(i);
            if (seen <= 1 / ROUGHLY_ALL && seen >= LEAST_SEEN) {
                Quarters quarters = entries.get(i).quarters();
                double onOutline = 1 - (1 - seen) / quarters.outlineShare();
                double arcsOnRun = (Math.min(onOutline, run * seen) - Quarters.SPAN)
                        * quarters.arcs().count();
                int stride = (int) Math.max(1, arcsOnRun / ARCS_ON_A_RUN);
                search.atItsSize(i, LEAST_SCORE, stride, Math.max(LEAST_SEEN, ROUGHLY_ON * onOutline));
            }
        }
        return search.take();
    }

    private static int longestRun(BitSet samples) {
        int longest = 0;
        for (int from = samples.nextSetBit(0); from >= 0; from = samples.nextSetBit(samples.nextClearBit(from))) {
            longest = Math.max(longest, samples.nextClearBit(from) - from);
        }
        return longest;
    }

    private Search among(BitSet samples) {
        latest = latest != null && latest.samples.equals(samples) ? latest : new Search(samples);
        return latest;
    }

    /** Stretches from one level up to another, measured along the smoothed outline or along a round entry's teeth. */
    private record Lengths(int first, int last, int step, boolean round) {}

    /** Searches among some samples, which must not change. */
    private final class Search {
        private final BitSet samples;
        private final double length;
        private final Map<Lengths, ArcTable> tables = new HashMap<>();
        private final List<Lead> leads = new ArrayList<>();

        Search(BitSet samples) {
            this.samples = samples;
            length = samples.cardinality() * heap.boundary.length / heap.boundary.x.length;
        }

        /** The share of an entry's boundary that all the samples would make. */
        double seen(int entry) {
            return length * scales[entry] / entries.get(entry).quarters().length();
        }

        /** The leads found since the last call, best first. */
        List<Lead> take() {
            List<Lead> found = leads.stream().sorted(Lead.BEST_FIRST).toList();
            leads.clear();
            return found;
        }

        void atItsSize(int index, double score, int stride, double leastOn) {
            RigidEntry entry = entries.get(index);
            if (!entry.quarters().couldLieIn(area, heap.boundary.diameter(), scales[index])) {
                return;
            }
            boolean round = entry.features.signature.roundish;
            int last = Math.min(levels[index] + (round ? 1 : 0), SHORTEST_LEVEL);
            for (int level = Math.max(levels[index], LONGEST_LEVEL); level <= last; level++) {
                compare(entry, new Lengths(level, level, 1, round), score, stride, scales[index], leastOn);
            }
        }

        void atAnySize(RigidEntry entry, int sizeClass) {
            boolean round = entry.features.signature.roundish;
            int first = sizeClass * LEVELS_A_CLASS;
            int last = Math.min(first + LEVELS_A_CLASS - 1, SHORTEST_UNSCALED_LEVEL);
            if (first <= last) {
                compare(entry, new Lengths(first, last, 2, round), CLOSE_SCORE, 1, Double.NaN, CLOSE_ON);
            }
        }

        private void compare(
                RigidEntry entry, Lengths lengths, double score, int stride, double scale, double leastOn) {
            double least = lengths.round ? LEAST_ROUND_SCORE : score;
            Arcs own = entry.quarters().arcs();
            ArcTable table = tables.computeIfAbsent(lengths, this::table);
            heap.budget.spend(own.count() * (1L + table.count() / COMPARISONS_A_POINT));
            for (int arc = 0; arc < own.count(); arc += stride) {
                ArcTable.Likeness best = table.bestFor(own, arc, least);
                if (best != null) {
                    probe(entry, Double.isNaN(scale) ? best.pose() : best.atScale(scale), best.place(), leastOn);
                }
            }
        }

        private ArcTable table(Lengths lengths) {
            ArcTable table = new ArcTable();
            for (int level = lengths.first; level <= lengths.last; level += lengths.step) {
                arcs.addTo(table, level, lengths.round, samples);
            }
            return table;
        }

        void probe(RigidEntry entry, Similarity pose, int sample, double leastOn) {
            Ring probes = entry.quarters().probes();
            int count = probes.size();
            int mostOutside = (int) (MOST_OUTSIDE * count);
            int mostOff = (int) ((1 - leastOn) * count);
            Similarity back = pose.inverse();
            double perRough = pose.scale() / ROUGH;
            double support = 0;
            int off = 0;
            int outside = 0;
            for (int i = 0; i < count && outside <= mostOutside && off <= mostOff; i++) {
                double x = back.x(probes.x(i), probes.y(i));
                double y = back.y(probes.x(i), probes.y(i));
                int nearest = map.sampleNear(x, y);
                double gap = map.distanceBy(nearest, x, y) * perRough;
                int on = Math.abs(gap) <= 1 && samples.get(nearest) ? 1 : 0;
                outside += gap > 1 ? 1 : 0;
                off += 1 - on;
                support += on * (1 - gap * gap);
            }
            heap.budget.spend(count / 4);
            if (outside <= mostOutside && off <= mostOff) {
                // The root keeps a small part that fits well ahead of a large one that half does.
                double weight = Math.sqrt(Math.sqrt(entry.traits.smoothedPerimeter() / pose.scale()));
                leads.add(new Lead(entry, pose, weight * (support - 2 * outside) / count, sample));
            }
        }
    }
}
