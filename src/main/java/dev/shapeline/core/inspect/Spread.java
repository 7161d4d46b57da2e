package dev.shapeline.core.inspect;

import dev.shapeline.core.feature.Feature;
import dev.shapeline.core.feature.Places;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What the other samples of an entry's form show of each of its places, in the entry's units. Immutable. */
final class Spread {
    /** Beside the noise, a place may be off by this many times the gap that a third of the others reach: about five standard deviations. */
    private static final double FROM_ALL = 1.25;

    /**
     * A query meets its nearest sample, so it may be off by no more than this many times what lies between the samples and
     * their nearest fellows. It leaves room for a part that lies somewhat beyond the outermost sample.
     */
    private static final double FROM_NEAREST = 3;

    /** No limit is learned beyond this share of the height of the feature that it guards. */
    private static final double SHARE_OF_FEATURE = 0.4;

    /** A feature is the label's when this share of the other samples have it. */
    private static final double SHARED = 0.8;

    /** A spread also holds this share of the diameter to either side, since no sample ends quite where another does. */
    private static final double REACH = 0.02;

    /** How far the samples lie from the entry. */
    final float[] variation;

    /** How far a part may lie from it, beside the noise. */
    private final float[] allowed;

    /** At the top of each feature that the samples share, the gap of a part without it: negative where it is material. Else 0. */
    private final float[] lacking;

    private final Blemishes blemishes;

    /** {@code fellows}, at least two, lay the other samples on the entry. */
    Spread(Template entry, Places places, List<Inspection> fellows) {
        Boundary boundary = entry.boundary;
        List<float[]> gaps =
                fellows.stream().map(fellow -> gaps(entry, places, fellow)).toList();
        // At least two samples must show a gap, so that one bad sample widens nothing.
        variation = ranked(boundary, gaps, Math.max(2, gaps.size() / 3), FROM_ALL);
        allowed = ranked(boundary, toNearestFellows(gaps), 2, FROM_NEAREST);
        for (int i = 0; i < allowed.length; i++) {
            allowed[i] = Math.min(allowed[i], variation[i]);
        }
        lacking = lacking(entry, fellows);
        blemishes = Blemishes.of(entry.specimen.shape().teaching().tracing(), boundary, entry.grain, gaps);
    }

    /** The limit that the samples give a place, for extra material or for a lack of it, where the noise is as given. */
    double limit(int place, boolean extra, double noise) {
        return belowFeature(place, extra, noise + allowed[place]);
    }

    /** How large a blemish may be at a place. */
    double blemish(int place, boolean extra) {
        return belowFeature(place, extra, blemishes.size(extra));
    }

    private double belowFeature(int place, boolean extra, double limit) {
        double guarded = extra ? lacking[place] : -lacking[place];
        return guarded > 0 ? Math.min(limit, SHARE_OF_FEATURE * guarded) : limit;
    }

    /** A sample's own lint, glints and burrs are no features of its label. */
    private static float[] lacking(Template entry, List<Inspection> fellows) {
        List<Feature> own = Feature.of(entry.boundary, entry.noise);
        List<List<Feature>> others = own.isEmpty()
                ? List.of()
                : fellows.stream()
                        .map(fellow -> Feature.of(fellow.query.boundary, fellow.query.noise))
                        .toList();
        float[] lacking = new float[entry.boundary.x.length];
        for (Feature feature : own) {
            long sharing = IntStream.range(0, fellows.size())
                    .filter(k -> feature.isAmong(others.get(k), fellows.get(k).pose, own, entry.boundary.diameter()))
                    .count();
            float gap = (float) (feature.proud() ? -feature.gap() : feature.gap());
            for (int place : sharing >= SHARED * fellows.size() ? feature.top() : List.<Integer>of()) {
                lacking[place] = lacking[place] == 0 || Math.abs(gap) < Math.abs(lacking[place]) ? gap : lacking[place];
            }
        }
        return lacking;
    }

    /** At each place, a multiple of the gap that is so many from the largest, there or nearby. */
    static float[] ranked(Boundary boundary, List<float[]> gaps, int rank, double factor) {
        float[] spreads = new float[boundary.x.length];
        float[] here = new float[gaps.size()];
        int reach = (int) Math.ceil(REACH * boundary.diameter() * spreads.length / boundary.length);
        for (int i = 0; i < spreads.length; i++) {
            for (int k = 0; k < here.length; k++) {
                here[k] = Math.abs(gaps.get(k)[i]);
            }
            Arrays.sort(here);
            int r = boundary.ringOf(i);
            for (int k = -reach; k <= reach; k++) {
                int near = Places.round(boundary, r, i - boundary.ringStart[r] + k);
                spreads[near] = Math.max(spreads[near], (float) (factor * here[here.length - rank]));
            }
        }
        return spreads;
    }

    /** For the entry and each fellow, what lies between it and the sample that is most like it. */
    private static List<float[]> toNearestFellows(List<float[]> gaps) {
        List<float[]> samples = new ArrayList<>(gaps);
        samples.add(new float[gaps.get(0).length]);
        List<float[]> differences = new ArrayList<>();
        for (int k = 0; k < samples.size(); k++) {
            float[] own = samples.get(k);
            float[] nearest = own;
            double least = Double.POSITIVE_INFINITY;
            for (int other = 0; other < samples.size(); other++) {
                double apart = other == k ? least : squaredDistance(own, samples.get(other));
                nearest = apart < least ? samples.get(other) : nearest;
                least = Math.min(least, apart);
            }
            float[] difference = new float[own.length];
            for (int i = 0; i < own.length; i++) {
                difference[i] = own[i] - nearest[i];
            }
            differences.add(difference);
        }
        return differences;
    }

    private static double squaredDistance(float[] one, float[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += (one[i] - other[i]) * (one[i] - other[i]);
        }
        return sum;
    }

    /** At each place, the larger of its distance to another sample and of that sample's points to it. Positive where that has more material. */
    private static float[] gaps(Template entry, Places places, Inspection fellow) {
        Boundary boundary = entry.boundary;
        Boundary other = fellow.query.boundary;
        Similarity back = fellow.pose.inverse();
        Roll roll = fellow.roll;
        double scale = fellow.pose.scale();
        float[] gaps = new float[boundary.x.length];
        EdgeIndex.Cursor cursor = fellow.query.edges.cursor();
        for (int i = 0; i < gaps.length; i++) {
            if (roll == null || !roll.onQuery(cursor, boundary.x[i], boundary.y[i], back, -fellow.bias() / scale)) {
                cursor.find(
                        back.x(boundary.x[i], boundary.y[i]), back.y(boundary.x[i], boundary.y[i]), fellow.query.grain);
            }
            gaps[i] = (float) (fellow.bias() - cursor.distance * scale);
        }
        cursor = entry.edges.cursor();
        for (int i : other.spread(other.x.length, fellow.holes.queryDust)) {
            Point at = fellow.pose.apply(new Point(other.x[i], other.y[i]));
            if (roll != null && roll.onEntry(cursor, at.x(), at.y(), fellow.bias())) {
                at = new Point(roll.x, roll.y);
            } else {
                cursor.follow(at.x(), at.y());
                if (Math.abs(cursor.distance) > entry.grain) {
                    cursor.settle(at.x(), at.y());
                }
            }
            int place = places.of(cursor, at.x(), at.y());
            float gap = (float) (cursor.distance + fellow.bias());
            gaps[place] = Math.abs(gap) > Math.abs(gaps[place]) ? gap : gaps[place];
        }
        return gaps;
    }
}
