package dev.shapeline.core.geometry;

import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** Rings for tests. */
public final class Rings {
    public static final Ring ELL = Ring.of(0, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40);

    private Rings() {}

    /** A regular polygon, which with many corners is a circle. */
    public static Ring polygon(int corners, double radius) {
        return polar(corners, angle -> radius);
    }

    public static Ring circle(double x, double y, double radius) {
        return polygon(120, radius).moved(Similarity.of(1, 0, x, y, false));
    }

    public static Ring box(double left, double top, double right, double bottom) {
        return Ring.of(left, top, right, top, right, bottom, left, bottom);
    }

    public static Ring polar(int points, DoubleUnaryOperator radius) {
        double[] xy = new double[2 * points];
        for (int i = 0; i < points; i++) {
            double angle = 2 * Math.PI * i / points;
            xy[2 * i] = radius.applyAsDouble(angle) * Math.cos(angle);
            xy[2 * i + 1] = radius.applyAsDouble(angle) * Math.sin(angle);
        }
        return Ring.of(xy);
    }

    /** The same curve with each edge cut into one to {@code most} pieces, from any start, in either direction. */
    public static Ring relisted(Ring ring, int most, SplittableRandom random) {
        double[] xy = new double[2 * most * ring.size()];
        int size = 0;
        for (int i = 0; i < ring.size(); i++) {
            int next = (i + 1) % ring.size();
            int pieces = 1 + random.nextInt(most);
            for (int k = 0; k < pieces; k++, size++) {
                xy[2 * size] = ring.x(i) + (ring.x(next) - ring.x(i)) * k / pieces;
                xy[2 * size + 1] = ring.y(i) + (ring.y(next) - ring.y(i)) * k / pieces;
            }
        }
        Ring dense = Ring.ofPrefix(xy, size).startingAt(random.nextInt(size));
        return random.nextBoolean() ? dense : dense.reversed();
    }

    /** Any turn, a scale between a thousandth and a thousand, and a shift of many diameters. */
    public static Similarity anyMove(SplittableRandom random, boolean mirrored) {
        double scale = Math.pow(10, random.nextDouble(-3, 3));
        return Similarity.of(
                scale,
                random.nextDouble(360),
                scale * random.nextDouble(-1e4, 1e4),
                scale * random.nextDouble(-1e4, 1e4),
                mirrored);
    }
}
