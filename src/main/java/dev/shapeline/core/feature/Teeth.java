package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.stream.IntStream;

/** How far out each crest and each root of a row lies from some axes. Root {@code k} follows crest {@code k}. */
final class Teeth {
    /** Deeper teeth, for their pitch, are pins. */
    private static final double DEEPEST = 1.2;

    /** So are those with this share of both sides steeper than this. An Acme thread rises 3.9 in 1. */
    private static final double UPRIGHT_SHARE = 0.25;

    private static final double UPRIGHT = 6;

    final RowAxes line;
    final double[] crests;
    final double[] roots;

    /** How far out the material between two crests lies on average. */
    final double[] areas;

    /** How much of the outline rises steeply, and how much falls. */
    private final double[] upright = new double[2];

    /** {@code row}: the ring's crests, by their numbers from 0. */
    Teeth(Ring ring, NavigableMap<Integer, Point> row, RowAxes line) {
        this.line = line;
        int teeth = row.lastKey();
        crests = new double[teeth + 1];
        roots = new double[teeth];
        areas = new double[teeth];
        Arrays.fill(crests, Double.NEGATIVE_INFINITY);
        Arrays.fill(roots, Double.POSITIVE_INFINITY);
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
    }

    /** Whether teeth of this depth could be a thread's. */
    boolean suitAThread(double depth) {
        return Math.min(upright[0], upright[1]) <= UPRIGHT_SHARE * roots.length * depth
                && depth <= DEEPEST * line.pitch()
                && Arrays.stream(roots).allMatch(Double::isFinite);
    }

    private static int nearest(Ring ring, Point point) {
        return IntStream.range(0, ring.size())
                .boxed()
                .min(Comparator.comparingDouble(i -> ring.point(i).distance(point)))
                .orElseThrow();
    }
}
