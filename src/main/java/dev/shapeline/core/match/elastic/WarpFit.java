package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.STATIONS;

import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Symmetry;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns the warping path into correspondences and a pose. The path moves by whole stations, so each partner then slides
 * along the entry, by at most one station, to where the least-squares pose puts it nearest to its point of the query.
 */
final class WarpFit {
    /** Samples of an outline for each station. */
    private static final int FINE = 32;

    private static final int SAMPLES = STATIONS * FINE;
    private static final int ROUNDS = 16;

    private WarpFit() {}

    static Fit of(Specimen query, Probe probe, Comparison trial, Signature taught) {
        boolean mirrored = trial.alignment().mirrored();
        Signature seen = mirrored ? probe.mirrored() : probe.upright();
        Alignment.Side side =
                mirrored ? trial.alignment().flipped() : trial.alignment().upright();
        int[] partners = new Warp(seen, taught, side.start()).partners();

        Specimen entry = trial.entry();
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

        Shape shape = entry.shape();
        Similarity pose = atTrueScale(
                map, shape, query.shape(), entry.silhouette().outline().centroid());
        Point pickPoint = shape.teaching().pickPoint();
        return new Fit(
                Pose.of(pose, Symmetry.order(entry.silhouette())),
                Hausdorff.deviation(query.silhouette(), entry, pose),
                correspondences(onEntry, onQuery),
                shape.teaching().tolerance(),
                null,
                pickPoint == null ? null : pose.apply(pickPoint));
    }

    /** A tolerance in mm is held against the part at its real size. Otherwise the pose takes up natural growth. */
    private static Similarity atTrueScale(Similarity map, Shape entry, Shape query, Point centre) {
        Double entryMm = entry.mmPerUnit();
        Double queryMm = query.mmPerUnit();
        if (entryMm == null || queryMm == null || entry.teaching().tolerance() == null) {
            return map;
        }
        double growth = entryMm / queryMm / map.scale();
        return new Similarity(growth, 0, (1 - growth) * centre.x(), (1 - growth) * centre.y(), false).then(map);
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
