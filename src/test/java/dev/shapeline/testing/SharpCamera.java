package dev.shapeline.testing;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import java.util.SplittableRandom;

/** Gives what a sharp photo is traced as: a vertex for each pixel, a little blur and noise, and no scale. */
public final class SharpCamera {
    private final SplittableRandom random;
    private final double pixelsPerMm;

    public SharpCamera(long seed, double pixelsPerMm) {
        random = new SplittableRandom(seed);
        this.pixelsPerMm = pixelsPerMm;
    }

    /** A drawing in mm, at any angle. */
    public Shape shoot(Shape drawing) {
        Shape posed = drawing.moved(Similarity.of(pixelsPerMm, random.nextDouble(360), 2000, 2000, false));
        return posed.withRings(
                        traced(posed.outline()),
                        posed.holes().stream().map(this::traced).toList())
                .withMmPerUnit(null)
                .withGrid(new PixelGrid(1, 0));
    }

    private Ring traced(Ring edge) {
        Ring even = edge.resample((int) edge.perimeter());
        int n = even.size();
        double[] xy = new double[2 * n];
        for (int i = 0; i < n; i++) {
            xy[2 * i] = (even.x((i + n - 1) % n) + even.x(i) + even.x((i + 1) % n)) / 3 + 0.03 * random.nextGaussian();
            xy[2 * i + 1] =
                    (even.y((i + n - 1) % n) + even.y(i) + even.y((i + 1) % n)) / 3 + 0.03 * random.nextGaussian();
        }
        return Ring.of(xy);
    }
}
