package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Turns a drawing in mm into what OpenCV's {@code findContours} gives for a backlit image of it: the centres of the
 * part's own border pixels, round the outline and each hole, with a ragged edge. Use it from one thread at a time.
 */
public final class SimulatedCamera {
    public static final double PIXELS_PER_MM = 12;

    /** How far the edge strays along each axis, in pixels, and how many pixels apart it does so independently. */
    private static final double NOISE = 0.45;

    private static final double GRAIN = 2.5;

    /** Specks that the noise pinches off are smaller than this, in pixels. */
    private static final double SPECK = 8;

    private final SplittableRandom random;
    private final double pixelsPerMm;

    public SimulatedCamera(long seed) {
        this(seed, PIXELS_PER_MM);
    }

    public SimulatedCamera(long seed, double pixelsPerMm) {
        this.random = new SplittableRandom(seed);
        this.pixelsPerMm = pixelsPerMm;
    }

    /** A map from the drawing to pixels, at a random angle and a random place near the middle of the belt. */
    public Similarity pose(Shape drawing, boolean mirrored) {
        Similarity turn = Similarity.of(pixelsPerMm, random.nextDouble(360), 0, 0, mirrored);
        Point centre = turn.apply(drawing.outline().centroid());
        double x = pixelsPerMm * random.nextDouble(40, 120) - centre.x();
        double y = pixelsPerMm * random.nextDouble(40, 80) - centre.y();
        return new Similarity(turn.a(), turn.b(), x, y, mirrored);
    }

    /** The drawing right side up in a random pose. */
    public Shape shoot(Shape drawing) {
        return shoot(drawing, pose(drawing, false));
    }

    /**
     * The drawing in a given pose. It keeps its id and label, and gains the {@code mmPerUnit} of the pose.
     *
     * @throws IllegalArgumentException when it covers too few pixels to have a border
     */
    public Shape shoot(Shape drawing, Similarity pose) {
        List<Ring> edges = new ArrayList<>(List.of(ragged(drawing.outline().moved(pose))));
        drawing.holes().forEach(hole -> edges.add(ragged(hole.moved(pose))));
        List<Ring> borders = new Mask(edges).borders();
        Ring outline = borders.stream()
                .min(Comparator.comparingDouble(Ring::signedArea))
                .orElseThrow(() -> new IllegalArgumentException(drawing.id() + " is too small to see"));
        List<Ring> holes =
                borders.stream().filter(ring -> ring.signedArea() > SPECK).toList();
        return new Shape(
                drawing.id(),
                drawing.label(),
                outline,
                holes,
                1 / pose.scale(),
                null,
                null,
                null,
                Capture.NONE,
                Teaching.NONE);
    }

    private Ring ragged(Ring ring) {
        double[] xy =
                ring.resample(Math.max(8, (int) (ring.perimeter() / GRAIN))).toArray();
        for (int i = 0; i < xy.length; i++) {
            xy[i] += random.nextDouble(-NOISE, NOISE);
        }
        return Ring.of(xy);
    }
}
