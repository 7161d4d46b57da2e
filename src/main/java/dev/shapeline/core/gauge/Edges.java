package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.support.Quantile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A silhouette's rings as they came, with what a search among them needs. Ring 0 is the outline. */
final class Edges {
    /** What rounded coordinates leave of a drawing's exactness, as a share of a ring's size. */
    private static final double ROUNDING = 5e-4;
    /** Independent noise changes the side of the turn at two vertices in three, and a gear's teeth at one in two. */
    private static final double WAVERING = 0.55;

    private static final int FEWEST_WAVERS = 24;
    /** Gaussian noise stays within this many times the median distance of a vertex from its neighbours' chord. */
    private static final double NOISE_PER_WAVER = 3.5;
    /** Wavering past this share of the size is the part's own form. */
    private static final double MOST_NOISE = 0.01;

    final List<Ring> rings = new ArrayList<>();
    /** How far the rings lie inside the material. */
    final double inset;
    /** How far a point may be off the true edge: a pixel for a traced shape, and 0 for a drawing. */
    final double noise;

    /** The side of a pixel, or 0 where the sender names no grid and the outline shows none. */
    final double pixel;

    private final Shape shape;
    private final Silhouette silhouette;
    private final Point[] centres;
    private final double[] extents;
    private @Nullable Rows rows;

    Edges(Shape shape, Silhouette silhouette) {
        this.shape = shape;
        this.silhouette = silhouette;
        pixel = silhouette.grid().step();
        rings.add(silhouette.outline());
        rings.addAll(silhouette.holes());
        centres = rings.stream().map(Ring::centroid).toArray(Point[]::new);
        extents = new double[centres.length];
        Arrays.setAll(
                extents,
                i -> rings.get(i).point(rings.get(i).farthestFrom(centres[i])).distance(centres[i]));
        inset = silhouette.grid().inset();
        noise = silhouette.grid().step() > 0
                ? silhouette.grid().step()
                : Math.min(wavering(silhouette.outline()), MOST_NOISE * size());
    }

    /** Asked only of an entry, while its measures are resolved. */
    Rows rows() {
        rows = rows == null ? new Rows(shape, silhouette) : rows;
        return rows;
    }

    Point centre(int ring) {
        return centres[ring];
    }

    /** The distance from a ring's centre to its farthest vertex. */
    double extent(int ring) {
        return extents[ring];
    }

    /** The radius of the circle that has a ring's area. */
    double radius(int ring) {
        return Math.sqrt(rings.get(ring).signedArea() / Math.PI);
    }

    /** About the part's diameter. */
    double size() {
        return 2 * extents[0];
    }

    /** The smallest length that means something on a ring. */
    double grain(int ring) {
        return Math.max(noise, ROUNDING * 2 * extents[ring]);
    }

    /** The noise of an outline whose sender names no grid. */
    private static double wavering(Ring ring) {
        double[] offsets = new double[ring.size() - 2];
        int wavers = 0;
        double last = 0;
        for (int i = 0; i < offsets.length; i++) {
            double offset = Line.through(ring.point(i), ring.point(i + 2)).offset(ring.point(i + 1));
            wavers += offset * last < 0 ? 1 : 0;
            last = offset;
            offsets[i] = Math.abs(offset);
        }
        return wavers >= FEWEST_WAVERS && wavers > WAVERING * ring.size()
                ? NOISE_PER_WAVER * Quantile.median(offsets)
                : 0;
    }
}
