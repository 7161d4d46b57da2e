package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.geom.Coordinate;

/**
 * A bump, tooth, pin or notch on a shape. Lengths are in the units of its {@link Boundary}.
 *
 * @param proud whether it is material, and not a lack of it
 * @param height how far it stands from the chord that would take its place
 * @param width of that chord
 * @param gap the largest that a part without it would show, which is less than the height where a neighbour is nearer
 * @param top the places at which such a part would show about that gap
 */
public record Feature(boolean proud, double height, double width, double gap, Point centre, List<Integer> top) {
    /** Features are read from a polygon that keeps within these of the ring: a share of the part, and pixels. */
    private static final double COARSE_PART = 0.001;

    private static final double COARSE_PIXELS = 1.2;

    /** The least turn of a bump or a dent, and the least height in pixels of noise. */
    private static final double LEAST_TURN = Math.toRadians(12);

    private static final double LOWEST = 4;

    /** A feature that turns this far is a pin or a slot. Without it, the nearest edge may be that of its neighbour. */
    private static final double U_TURN = Math.toRadians(150);

    /** The top is what would show this share of the gap. */
    private static final double TOP = 0.8;

    /** The same feature on another sample is within this factor as high, or has grown by up to this; and within this as wide. */
    private static final double ALIKE = 1.4;

    private static final double GROWN = 3;
    private static final double WIDER = 2;

    /** It may have moved by this many diameters, and a row of them may have this share more or fewer. */
    private static final double SHIFT = 0.6;

    private static final double MORE = 0.2;

    public static List<Feature> of(Boundary boundary, double noise) {
        return IntStream.range(0, boundary.rings.size())
                .boxed()
                .flatMap(r -> onRing(boundary, r, noise).stream())
                .toList();
    }

    /** In their order along it. */
    static List<Feature> onRing(Boundary boundary, int r, double noise) {
        Coordinate[] polygon =
                Places.simplified(boundary, r, Math.max(COARSE_PIXELS * noise, COARSE_PART * boundary.diameter()));
        List<Bend> bends = Bend.of(
                Ring.of(Arrays.stream(polygon, 0, polygon.length - 1)
                        .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                        .toArray()),
                LEAST_TURN);
        int n = bends.size();
        return IntStream.range(0, n > 1 ? n : 0)
                .mapToObj(i -> between(
                        boundary,
                        r,
                        polygon,
                        bends.get((i + n - 1) % n).last(),
                        bends.get((i + 1) % n).first(),
                        bends.get(i)))
                .filter(feature -> feature.height > LOWEST * noise)
                .toList();
    }

    /**
     * Whether another sample has this feature too, moved or grown: it then has about as many like it as this one's own shape.
     * The bumps of a ragged trace come in any number.
     */
    public boolean isAmong(List<Feature> others, Similarity toOwn, List<Feature> own, double diameter) {
        long alike = count(own, Similarity.IDENTITY, ALIKE, diameter);
        return Math.abs(count(others, toOwn, ALIKE, diameter) - alike) <= MORE * alike
                || count(others, toOwn, GROWN, diameter) == count(own, Similarity.IDENTITY, GROWN, diameter);
    }

    private long count(List<Feature> features, Similarity toOwn, double mostHigher, double diameter) {
        double scale = toOwn.scale();
        return features.stream()
                .filter(other -> other.proud == proud
                        && other.height * scale >= height / ALIKE
                        && other.height * scale <= height * mostHigher
                        && other.width * scale >= width / WIDER
                        && other.width * scale <= width * WIDER
                        && toOwn.apply(other.centre).distance(centre) <= SHIFT * diameter)
                .count();
    }

    private static Feature between(Boundary boundary, int r, Coordinate[] polygon, int from, int to, Bend bend) {
        int n = polygon.length - 1;
        int first = (int) Math.round(polygon[from].z);
        double[] gaps =
                new double[Math.floorMod(Math.round(polygon[to].z) - first, (int) Math.round(polygon[n].z)) + 1];
        double height = 0;
        for (int k = 0; k < gaps.length; k++) {
            int place = Places.round(boundary, r, first + k);
            Coordinate at = new Coordinate(boundary.x[place], boundary.y[place]);
            gaps[k] = Distance.pointToSegment(at, polygon[from], polygon[to]);
            height = Math.max(height, gaps[k]);
            for (int side = to; Math.abs(bend.turn()) >= U_TURN && side != from; side = (side + 1) % n) {
                gaps[k] = Math.min(gaps[k], Distance.pointToSegment(at, polygon[side], polygon[side + 1]));
            }
        }
        double gap = Arrays.stream(gaps).max().orElse(0);
        return new Feature(
                bend.turn() > 0,
                height,
                polygon[from].distance(polygon[to]),
                gap,
                bend.centre(),
                IntStream.range(0, gaps.length)
                        .filter(k -> gaps[k] >= TOP * gap)
                        .mapToObj(k -> Places.round(boundary, r, first + k))
                        .toList());
    }
}
