package dev.shapeline.core.match.elastic;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Generated kinds of lobed, lopsided outlines, whose specimens vary in their lobes and bend. */
public final class Leaves {
    private static final int VERTICES = 300;

    private Leaves() {}

    /** A specimen about 200 units across. Equal arguments give equal shapes, and vertex i of a kind is one place. */
    public static Shape specimen(int kind, int number) {
        Random species = new Random(mix(kind));
        Random individual = new Random(mix(mix(kind) + number + 1));
        double[] radius = new double[VERTICES];
        for (int lobes = 2; lobes <= 9; lobes++) {
            double depth = 0.5 * species.nextDouble() / lobes * (1 + 0.15 * individual.nextGaussian());
            double phase = 2 * Math.PI * species.nextDouble() + 0.15 * individual.nextGaussian();
            for (int i = 0; i < VERTICES; i++) {
                radius[i] += depth * StrictMath.cos(2 * Math.PI * lobes * i / VERTICES + phase);
            }
        }
        double width = 0.5 + 0.5 * species.nextDouble();
        double bend = 0.0007 * individual.nextGaussian();
        double[] xy = new double[2 * VERTICES];
        for (int i = 0; i < VERTICES; i++) {
            double reach = 100 * StrictMath.exp(radius[i]);
            double x = reach * StrictMath.cos(2 * Math.PI * i / VERTICES);
            xy[2 * i] = x;
            xy[2 * i + 1] = width * reach * StrictMath.sin(2 * Math.PI * i / VERTICES) + bend * x * x;
        }
        return Shape.of("leaf-" + kind + "-" + number, "kind-" + kind, Ring.of(xy));
    }

    /** Specimens 0 to {@code each - 1} of kinds 0 to {@code kinds - 1}. */
    public static List<Shape> gallery(int kinds, int each) {
        return IntStream.range(0, kinds * each)
                .mapToObj(i -> specimen(i / each, i % each))
                .toList();
    }

    /** Random gives nearly the same first number for seeds that are close. */
    private static long mix(long seed) {
        return Long.rotateLeft(seed * 0x9E3779B97F4A7C15L, 31);
    }
}
