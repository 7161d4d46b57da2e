package dev.shapeline.core.match.rigid;

import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.NearestMap;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds poses in which a quarter of an entry's outline lies on the boundary of a clump, and little of the rest outside it.
 * For one thread. The thresholds were set by trial on generated heaps.
 */
final class HeapLeads {
    /** A pose from the clump's units to the entry's, and the length of the clump's boundary that it roughly follows. */
    record Lead(RigidEntry entry, Similarity pose, double support) {}

    /** Stretches of the clump are taken at lengths that differ by this factor's logarithm, and this many to a length. */
    private static final double LENGTH_STEP = 0.06;

    private static final int STARTS_A_LENGTH = 12;
    private static final int POINTS_A_START = 2;

    /** A part whose outline is a smaller share of the clump's is not looked for. Without a scale, the first must be larger. */
    private static final int SHORTEST_LEVEL = level(0.015);

    private static final int SHORTEST_UNSCALED_LEVEL = level(0.12);

    /** No part's outline is more than twice the clump's. */
    private static final int LONGEST_LEVEL = level(2);

    private static final double LEAST_SCORE = 0.985;
    private static final double LEAST_ROUND_SCORE = 0.97;

    /** A rough pose is within this of the true one, in the entry's radii. */
    static final double ROUGH = 0.1;

    /** The share of the probes that may be outside the clump. */
    private static final double MOST_OUTSIDE = 0.15;

    /** One budget point buys this many comparisons of stretches. */
    private static final int COMPARISONS_A_POINT = 32;

    /** The stretches of one length on one ring, and the clump's samples at their starts. */
    private record Level(Arcs arcs, List<Integer> samples) {}

    /** A length of stretch, measured along the smoothed outline or, for round entries, along the teeth. */
    private record Kind(int level, boolean round) {}

    private final Workpiece clump;
    private final NearestMap map;
    private final double perimeter;
    private final Map<Kind, List<Level>> levels = new HashMap<>();
    private final Map<List<Integer>, Ring> smoothed = new HashMap<>();

    /** One unit of the clump in the entries' units, as its first member suggests where there is no scale. */
    private double guessedSize = Double.NaN;

    HeapLeads(Workpiece clump, NearestMap map) {
        this.clump = clump;
        this.map = map;
        perimeter = Arcs.smoothed(clump.boundary).perimeter();
    }

    /** Looks for all further parts at the scale of this one: they lie under one camera. */
    void takeScaleFrom(Template entry, Similarity pose) {
        guessedSize = entry.unit * pose.scale();
    }

    /** The leads from stretches whose middles are among some samples of the clump, best first. {@code leastOn} of each entry must lie on those. */
    List<Lead> find(List<RigidEntry> entries, BitSet samples, double leastOn) {
        Map<Kind, List<Arcs>> usable = new HashMap<>();
        List<Lead> leads = new ArrayList<>();
        for (RigidEntry entry : entries) {
            double known = clump.size / entry.features.size;
            double scale = Double.isNaN(known) ? guessedSize / entry.quarters().unit() : known;
            boolean free = Double.isNaN(scale);
            int longest = free ? 0 : level(entry.quarters().outline() / scale / perimeter);
            boolean round = entry.features.signature.roundish;
            int shortest = Math.min(free ? SHORTEST_UNSCALED_LEVEL : longest + (round ? 1 : 0), SHORTEST_LEVEL);
            Arcs own = entry.quarters().arcs();
            List<Arcs> stretches = new ArrayList<>();
            for (int level = Math.max(longest, LONGEST_LEVEL);
                    level <= shortest && own.count() > 0;
                    level += free ? 2 : 1) {
                stretches.addAll(usable.computeIfAbsent(new Kind(level, round), key -> among(key, samples)));
            }
            for (int arc = 0; arc < own.count(); arc++) {
                for (Arcs some : stretches) {
                    clump.budget.spend(1 + some.count() / COMPARISONS_A_POINT);
                    Arcs.Likeness best = own.bestIn(some, arc, round ? LEAST_ROUND_SCORE : LEAST_SCORE);
                    if (best != null) {
                        probe(entry, free ? best.pose() : best.atScale(scale), samples, leastOn, leads);
                    }
                }
            }
        }
        leads.sort(Comparator.comparingDouble(lead -> -lead.support()));
        return leads;
    }

    private static int level(double shareOfPerimeter) {
        return (int) Math.rint(-StrictMath.log(shareOfPerimeter) / LENGTH_STEP);
    }

    private void probe(RigidEntry entry, Similarity pose, BitSet samples, double leastOn, List<Lead> leads) {
        Ring probes = entry.quarters().probes();
        Similarity back = pose.inverse();
        double scale = pose.scale();
        double support = 0;
        int on = 0;
        int outside = 0;
        for (int i = 0;
                i < probes.size()
                        && outside <= MOST_OUTSIDE * probes.size()
                        && on + probes.size() - i >= leastOn * probes.size();
                i++) {
            // Every seventh, so that a pose which sticks out is soon seen to.
            int k = 7 * i % probes.size();
            double gap =
                    map.distance(back.x(probes.x(k), probes.y(k)), back.y(probes.x(k), probes.y(k))) * scale / ROUGH;
            outside += gap > 1 ? 1 : 0;
            if (Math.abs(gap) <= 1 && samples.get(map.sample())) {
                on++;
                support += 1 - gap * gap;
            }
        }
        clump.budget.spend(probes.size() / 4);
        if (on >= leastOn * probes.size() && outside <= MOST_OUTSIDE * probes.size()) {
            // The root keeps a small part that fits well ahead of a large one that half does.
            double share = (support - 2 * outside) / probes.size();
            leads.add(new Lead(entry, pose, share * Math.sqrt(Math.sqrt(entry.smoothedPerimeter / scale))));
        }
    }

    private List<Arcs> among(Kind kind, BitSet samples) {
        return levels.computeIfAbsent(kind, this::stretches).stream()
                .map(ring -> ring.arcs.only(
                        arc -> samples.get(ring.samples.get((arc + STARTS_A_LENGTH / 2) % ring.samples.size()))))
                .filter(arcs -> arcs.count() > 0)
                .toList();
    }

    /** The outline and the gaps between parts, smoothed as an entry of this size is. */
    private List<Level> stretches(Kind kind) {
        Boundary boundary = clump.boundary;
        double length = Quarters.SPAN * perimeter * StrictMath.exp(-kind.level * LENGTH_STEP);
        double step = boundary.length / boundary.x.length;
        // Neighbouring levels share a smoothing.
        int exact = (int) (length / Quarters.SPAN / step / Arcs.SMOOTHING);
        int reach = exact - exact % Math.max(1, Integer.highestOneBit(exact) / 2);
        List<Level> found = new ArrayList<>();
        for (int r = 0; r < boundary.rings.size(); r++) {
            int first = boundary.ringStart[r];
            int count = boundary.ringStart[r + 1] - first;
            if (count * step > 2 * length && count > 2 * reach) {
                Ring ring =
                        smoothed.computeIfAbsent(List.of(r, reach), key -> Arcs.smoothed(boundary, key.get(0), reach));
                double[] along = (kind.round ? boundary.samples(r) : ring).lengthsAlong();
                double span = Math.min(1, length / along[count]);
                int[] samples = new int[(int) Math.ceil(STARTS_A_LENGTH / span)];
                for (int arc = 0, i = 0; arc < samples.length; arc++) {
                    while (along[i + 1] < along[count] * arc / samples.length) {
                        i++;
                    }
                    samples[arc] = first + i;
                }
                clump.budget.spend(count + samples.length);
                found.add(new Level(
                        new Arcs(
                                kind.round ? ring : ring.resample(POINTS_A_START * samples.length),
                                samples.length,
                                span),
                        Arrays.stream(samples).boxed().toList()));
            }
        }
        return found;
    }
}
