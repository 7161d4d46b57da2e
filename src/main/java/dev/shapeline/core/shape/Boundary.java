package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A silhouette made ready for fitting: centred on its outline's centroid, divided by its radius of gyration, and sampled
 * at even steps. Every length here is in those units, and the arrays must only be read. Holes run against the outline, so that material is always on the
 * same side of an edge, and the staircase of a traced shape is smoothed away.
 */
public final class Boundary {
    /** A drawing's vertices are measured too, so its samples need only see stretches of 1% of its size. */
    private static final int DRAWING_STEPS_PER_DIAMETER = 96;

    /** Bounds on the cost of a sieve. */
    private static final int MOST_DRAWING_SAMPLES = 2048;

    private static final int MOST_TRACED_SAMPLES = 100_000;

    /** Wide enough to average a staircase out, and narrow enough to keep a feature of 3 pixels. */
    private static final double PIXELS_PER_STEP = 2.6;

    private static final int FEWEST_ON_OUTLINE = 48;
    private static final int FEWEST_ON_HOLE = 8;

    /** On a sieve nearly every point needs a search of the tree, where on an outline a short walk does. */
    private static final int MANY_HOLES = 100;

    private static final int COST_AMONG_HOLES = 3;

    /** A staircase is this much longer than the edge that it follows, averaged over directions. */
    private static final double STAIRCASE = 1.055;

    /** The samples of ring r stand at {@code ringStart[r] .. ringStart[r + 1] - 1}. Ring 0 is the outline. */
    public final int[] ringStart;

    public final double[] x;
    public final double[] y;

    /** The longest chord of each ring. */
    public final double[] ringWidth;

    public final double pixel;
    public final double inset;
    public final Similarity toOriginal;

    /** The rings as given, in these units. */
    public final List<Ring> rings;

    /** The length of all rings, once smoothed. */
    public final double length;

    public Boundary(Silhouette silhouette) {
        Point centre = silhouette.outline().centroid();
        double radius = radiusOfGyration(silhouette.outline(), centre);
        toOriginal = new Similarity(radius, 0, centre.x(), centre.y(), false);
        pixel = silhouette.grid().step() / radius;
        inset = silhouette.grid().inset() / radius;

        Similarity toUnits = toOriginal.inverse();
        rings = new ArrayList<>();
        rings.add(silhouette.outline().moved(toUnits));
        silhouette.holes().forEach(hole -> rings.add(hole.moved(toUnits).reversed()));
        ringWidth = new double[rings.size()];
        double[][] along = new double[rings.size()][];
        double[] perimeters = new double[rings.size()];
        double total = 0;
        for (int r = 0; r < rings.size(); r++) {
            ringWidth[r] = longestChord(rings.get(r));
            along[r] = rings.get(r).lengthsAlong();
            perimeters[r] = along[r][along[r].length - 1];
            total += perimeters[r];
        }

        length = traced() ? total / STAIRCASE : total;
        double step = traced()
                ? Math.max(PIXELS_PER_STEP * pixel, total / MOST_TRACED_SAMPLES)
                : Math.max(diameter() / DRAWING_STEPS_PER_DIAMETER, total / MOST_DRAWING_SAMPLES);
        ringStart = new int[rings.size() + 1];
        for (int r = 0; r < rings.size(); r++) {
            ringStart[r + 1] = ringStart[r]
                    + Math.max(r == 0 ? FEWEST_ON_OUTLINE : FEWEST_ON_HOLE, (int) Math.round(perimeters[r] / step));
        }
        x = new double[ringStart[rings.size()]];
        y = new double[x.length];
        for (int r = 0; r < rings.size(); r++) {
            sample(r, along[r]);
        }
    }

    public boolean traced() {
        return pixel > 0;
    }

    public double diameter() {
        return ringWidth[0];
    }

    /** One of these units in the shape's own. */
    public double radius() {
        return toOriginal.a();
    }

    /** A ring where the part's edge really is: a trace is smoothed, and moved out by its inset. */
    public Ring trueEdge(int r) {
        if (!traced()) {
            return rings.get(r);
        }
        int first = ringStart[r];
        int count = ringStart[r + 1] - first;
        double[] xy = new double[2 * count];
        for (int k = 0; k < count; k++) {
            int before = first + (k == 0 ? count - 1 : k - 1);
            int after = first + (k + 1 == count ? 0 : k + 1);
            double dx = x[after] - x[before];
            double dy = y[after] - y[before];
            double shift = inset / (Math.sqrt(dx * dx + dy * dy) + Double.MIN_NORMAL);
            xy[2 * k] = x[first + k] + shift * dy;
            xy[2 * k + 1] = y[first + k] - shift * dx;
        }
        return Ring.wrap(xy);
    }

    /** The points that a full inspection measures: samples, and a drawing's vertices. Among many holes each costs more. */
    public long points() {
        long count = x.length;
        for (int r = 0; !traced() && r < rings.size(); r++) {
            count += rings.get(r).size();
        }
        return rings.size() > MANY_HOLES ? COST_AMONG_HOLES * count : count;
    }

    /** The ring of a sample. */
    public int ringOf(int sample) {
        int at = Arrays.binarySearch(ringStart, sample);
        return at >= 0 ? at : -at - 2;
    }

    /** The vertices of a ring's {@link #edges}. */
    public Ring edgeRing(int r) {
        return traced() ? samples(r) : rings.get(r);
    }

    /** The samples of a ring. */
    public Ring samples(int r) {
        double[] xy = new double[2 * (ringStart[r + 1] - ringStart[r])];
        for (int k = 0; 2 * k < xy.length; k++) {
            xy[2 * k] = x[ringStart[r] + k];
            xy[2 * k + 1] = y[ringStart[r] + k];
        }
        return Ring.wrap(xy);
    }

    /** Where each of those vertices lies among the ring's samples, counted from its first; and then their number. */
    public double[] placesOfVertices(int r) {
        int count = ringStart[r + 1] - ringStart[r];
        if (traced()) {
            return IntStream.rangeClosed(0, count).asDoubleStream().toArray();
        }
        double[] along = rings.get(r).lengthsAlong();
        return Arrays.stream(along)
                .map(length -> count * length / along[along.length - 1])
                .toArray();
    }

    /** The edges that another shape's samples are measured against. */
    public EdgeIndex edges(boolean guided) {
        return traced() ? new EdgeIndex(x, y, ringStart, guided) : EdgeIndex.of(rings, guided);
    }

    /**
     * The indices of about {@code count} samples, in ring order, leaving out holes no wider than {@code dust}. Their
     * steps are uneven on purpose: even steps would meet every tooth of some gear at the same place. A small hole gets more than
     * its share, since a keyway in it may be all that tells two parts apart.
     */
    public int[] spread(int count, double dust) {
        int total = 0;
        int counted = 0;
        for (int r = 0; r < rings.size(); r++) {
            total += r == 0 || ringWidth[r] > dust ? ringStart[r + 1] - ringStart[r] : 0;
            counted += ringWidth[r] > dust ? 1 : 0;
        }
        int least = Math.max(3, count / (2 * Math.max(1, counted)));
        double stride = Math.max(1, (double) total / count);
        int[] chosen = new int[Math.min(total, 2 * count)];
        int size = 0;
        for (int r = 0; r < rings.size(); r++) {
            int samples = r == 0 || ringWidth[r] > dust ? ringStart[r + 1] - ringStart[r] : 0;
            int wanted = Math.min(samples, Math.max(least, (int) (samples / stride)));
            double jitter = 0;
            double step = (double) samples / wanted;
            for (int k = 0; k < wanted && size < chosen.length; k++) {
                chosen[size++] = ringStart[r] + (wanted == samples ? k : (int) ((k + jitter) * step));
                jitter += jitter < 0.382 ? 0.618 : -0.382;
            }
        }
        return Arrays.copyOf(chosen, size);
    }

    private void sample(int r, double[] along) {
        int count = ringStart[r + 1] - ringStart[r];
        Ring even = rings.get(r).resample(traced() ? 2 * count : count, along);
        for (int k = 0; k < count; k++) {
            if (traced()) {
                int before = k == 0 ? 2 * count - 1 : 2 * k - 1;
                x[ringStart[r] + k] = (even.x(before) + 2 * even.x(2 * k) + even.x(2 * k + 1)) / 4;
                y[ringStart[r] + k] = (even.y(before) + 2 * even.y(2 * k) + even.y(2 * k + 1)) / 4;
            } else {
                x[ringStart[r] + k] = even.x(k);
                y[ringStart[r] + k] = even.y(k);
            }
        }
    }

    /** From the first vertex, the one farthest out, to the vertex farthest from it, and once more from there. */
    private static double longestChord(Ring ring) {
        Point end = ring.point(ring.farthestFrom(ring.point(0)));
        Point other = ring.point(ring.farthestFrom(end));
        double dx = end.x() - other.x();
        double dy = end.y() - other.y();
        return Math.sqrt(dx * dx + dy * dy);
    }

    private static double radiusOfGyration(Ring ring, Point centre) {
        double area = 0;
        double moment = 0;
        double ax = ring.x(ring.size() - 1) - centre.x();
        double ay = ring.y(ring.size() - 1) - centre.y();
        for (int i = 0; i < ring.size(); i++) {
            double bx = ring.x(i) - centre.x();
            double by = ring.y(i) - centre.y();
            double cross = ax * by - bx * ay;
            area += cross;
            moment += cross * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by);
            ax = bx;
            ay = by;
        }
        // No region is more compact than a disc, but the loops of a crossed outline can cancel each other.
        return Math.sqrt(Math.max(moment / (6 * area), Math.abs(area) / (4 * Math.PI)));
    }
}
