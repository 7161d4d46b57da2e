package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.STATIONS;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Correspondence;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns the warping path into correspondences and a pose. The path moves by whole stations, so each partner then slides
 * along the entry, by at most one station, to where the least-squares pose puts it nearest to its point of the query.
 */
record WarpFit(Similarity map, List<Correspondence> links) {
    /** Samples of an outline for each station. */
    private static final int FINE = 32;

    private static final int SAMPLES = STATIONS * FINE;
    private static final int ROUNDS = 16;

    static WarpFit of(Specimen query, Probe probe, Specimen entry, Alignment alignment, Signature taught) {
        boolean mirrored = alignment.mirrored();
        Signature seen = mirrored ? probe.mirrored() : probe.upright();
        Alignment.Side side = mirrored ? alignment.flipped() : alignment.upright();
        int[] partners = new Warp(seen, taught, side.start()).partners();

        Ring entryOutline = entry.silhouette().outline().resample(SAMPLES);
        int[] anchors = IntStream.of(partners).map(j -> sample(taught, j)).toArray();
        Ring onQuery = pick(
                query.silhouette().outline().resample(SAMPLES),
                IntStream.range(0, STATIONS)
                        .map(i -> sample(seen, i * Signature.PHASES))
                        .toArray());
        Ring onEntry = pick(entryOutline, anchors);
        Similarity map = Similarity.fit(onEntry, onQuery, mirrored);
        for (int round = 0; round < ROUNDS; round++) {
            Ring slid = pick(entryOutline, slide(entryOutline, anchors, onQuery.moved(map.inverse())));
            if (slid.equals(onEntry)) {
                break;
            }
            onEntry = slid;
            map = Similarity.fit(onEntry, onQuery, mirrored);
        }

        return new WarpFit(map, correspondences(onEntry, onQuery));
    }

    /** For each target, the nearest sample within a station of its anchor. */
    private static int[] slide(Ring outline, int[] anchors, Ring targets) {
        int[] slid = anchors.clone();
        for (int i = 0; i < anchors.length; i++) {
            double least = Double.POSITIVE_INFINITY;
            for (int step = -FINE; step <= FINE; step++) {
                int at = Math.floorMod(anchors[i] + step, SAMPLES);
                double dx = outline.x(at) - targets.x(i);
                double dy = outline.y(at) - targets.y(i);
                if (dx * dx + dy * dy < least) {
                    least = dx * dx + dy * dy;
                    slid[i] = at;
                }
            }
        }
        return slid;
    }

    private static int sample(Signature signature, int spot) {
        return (int) Math.round(signature.place(spot) * SAMPLES) % SAMPLES;
    }

    private static Ring pick(Ring outline, int[] samples) {
        double[] xy = new double[2 * samples.length];
        for (int i = 0; i < samples.length; i++) {
            xy[2 * i] = outline.x(samples[i]);
            xy[2 * i + 1] = outline.y(samples[i]);
        }
        return Ring.of(xy);
    }

    private static List<Correspondence> correspondences(Ring onEntry, Ring onQuery) {
        return IntStream.range(0, STATIONS)
                .mapToObj(i -> new Correspondence(onEntry.x(i), onEntry.y(i), onQuery.x(i), onQuery.y(i)))
                .toList();
    }
}
