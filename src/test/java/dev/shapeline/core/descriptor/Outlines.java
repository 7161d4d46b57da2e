package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Small shapes for the tests of the descriptor and of what is built on it. */
public final class Outlines {
    public static final Ring ELL = Ring.of(0, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40);

    private Outlines() {}

    public static Ring polygon(int sides, double radius) {
        return polar(sides, angle -> radius);
    }

    /** A smooth outline with no symmetry. */
    public static Ring blob(long seed) {
        double[] weights = new Random(seed).doubles(12, -6, 6).toArray();
        return polar(180, angle -> {
            double radius = 60;
            for (int k = 0; k < 6; k++) {
                radius += weights[2 * k] * StrictMath.cos((k + 2) * angle)
                        + weights[2 * k + 1] * StrictMath.sin((k + 2) * angle);
            }
            return radius;
        });
    }

    /** A blob of the label's own, stretched and sheared at random by up to {@code strain}. */
    public static Shape strained(int label, int sample, double strain) {
        double[] by = new Random(7919L * label + 104_729L * sample)
                .doubles(3, -strain, strain)
                .toArray();
        double[] xy = blob(label).toArray();
        for (int i = 0; i < xy.length; i += 2) {
            double x = xy[i];
            xy[i] += by[1] * x + by[2] * xy[i + 1];
            xy[i + 1] += by[2] * x - by[1] * xy[i + 1];
        }
        return Shape.of("blob-" + label + "/" + sample, "blob-" + label, Ring.of(xy));
    }

    public static Shape named(String name, Ring outline, Ring... holes) {
        return Shape.of(name, name, outline, holes);
    }

    private static Ring polar(int vertices, DoubleUnaryOperator radius) {
        double[] xy = new double[2 * vertices];
        for (int i = 0; i < vertices; i++) {
            double angle = 2 * Math.PI * i / vertices;
            xy[2 * i] = radius.applyAsDouble(angle) * StrictMath.cos(angle);
            xy[2 * i + 1] = radius.applyAsDouble(angle) * StrictMath.sin(angle);
        }
        return Ring.of(xy);
    }
}
