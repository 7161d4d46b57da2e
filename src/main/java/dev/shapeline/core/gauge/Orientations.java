package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways in which a part can lie on a symmetric entry and look alike: its turns, and then as many mirror images. */
final class Orientations {
    /** A round part is gauged every 15 degrees, which finds an oval's extremes to 7% of their difference. */
    private static final int ROUND_TURNS = 24;
    /** A mirror image is the same shape within this share of its size, as a drawing's chords allow, or this many pixels. */
    private static final double SLACK_SHARE = 0.004;

    private static final double SLACK_PIXELS = 2;
    private static final int SAMPLES = 2048;
    /** The multiples of the order of symmetry among which the strongest moment is sought. */
    private static final int MOMENTS = 6;

    final Point pivot;
    final int turns;
    /** How near two places are when they are the same. */
    final double slack;

    private final List<Similarity> moves = new ArrayList<>();

    /** {@code symmetry} is the entry's order, with 0 for a round one. */
    Orientations(Edges entry, int symmetry) {
        pivot = entry.centre(0);
        turns = symmetry == 0 ? ROUND_TURNS : symmetry;
        slack = Math.max(SLACK_SHARE * entry.size(), SLACK_PIXELS * entry.noise);
        for (int k = 0; k < turns; k++) {
            moves.add(k == 0 ? Similarity.IDENTITY : aboutPivot(360.0 * k / turns, false));
        }
        Similarity mirror = symmetry == 0 ? null : mirror(entry);
        for (int k = 0; mirror != null && k < turns; k++) {
            moves.add(mirror.then(moves.get(k)));
        }
    }

    int count() {
        return moves.size();
    }

    /** Orientation 0 moves nothing. */
    Similarity move(int orientation) {
        return moves.get(orientation);
    }

    /** The orientation that moves by {@code first} and then by {@code second}. */
    int then(int first, int second) {
        boolean mirrored = second >= turns;
        return Math.floorMod(second + (mirrored ? -first : first), turns) + (mirrored == (first >= turns) ? 0 : turns);
    }

    /** A mirror line makes every complex moment of the edges real when measured from it, so the strongest names the candidates. */
    private @Nullable Similarity mirror(Edges entry) {
        double perimeter = entry.rings.stream().mapToDouble(Ring::perimeter).sum();
        Similarity toUnit = new Similarity(1, 0, -pivot.x(), -pivot.y(), false)
                .then(Similarity.of(2 / entry.size(), 0, 0, 0, false));
        List<Ring> rings = entry.rings.stream().map(ring -> ring.moved(toUnit)).toList();
        List<Point> samples = new ArrayList<>();
        double[] real = new double[MOMENTS];
        double[] imaginary = new double[MOMENTS];
        for (int r = 0; r < rings.size(); r++) {
            Ring even = rings.get(r)
                    .resample(Math.max(8, (int) (SAMPLES * entry.rings.get(r).perimeter() / perimeter)));
            double weight = rings.get(r).perimeter() / even.size();
            for (int i = 0; i < even.size(); i++) {
                samples.add(even.point(i));
                double bearing = StrictMath.atan2(even.y(i), even.x(i));
                double mass = weight * (even.x(i) * even.x(i) + even.y(i) * even.y(i));
                for (int m = 0; m < MOMENTS; m++) {
                    real[m] += mass * StrictMath.cos((m + 1) * turns * bearing);
                    imaginary[m] += mass * StrictMath.sin((m + 1) * turns * bearing);
                }
            }
        }
        int strongest = IntStream.range(0, MOMENTS)
                .boxed()
                .max(Comparator.comparingDouble(m -> real[m] * real[m] + imaginary[m] * imaginary[m]))
                .orElseThrow();
        EdgeIndex.Cursor cursor = EdgeIndex.of(rings, false).cursor();
        for (int k = 0; k <= strongest; k++) {
            double axis =
                    (StrictMath.atan2(imaginary[strongest], real[strongest]) + k * Math.PI) / ((strongest + 1) * turns);
            double degrees = 180 + 2 * Math.toDegrees(axis);
            Similarity flip = Similarity.of(1, degrees, 0, 0, true);
            if (samples.stream().map(flip::apply).allMatch(point -> {
                cursor.settle(point.x(), point.y());
                return Math.abs(cursor.distance) <= slack * toUnit.scale();
            })) {
                return aboutPivot(degrees, true);
            }
        }
        return null;
    }

    private Similarity aboutPivot(double degrees, boolean mirrored) {
        return new Similarity(1, 0, -pivot.x(), -pivot.y(), false)
                .then(Similarity.of(1, degrees, pivot.x(), pivot.y(), mirrored));
    }
}
