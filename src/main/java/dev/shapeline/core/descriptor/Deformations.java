package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Silhouette;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Estimates tangent vectors (Villegas and Paredes 2013, section 2.1) by finite differences of the descriptor.
 *
 * <p>Translation, rotation and scale leave the descriptor as it is, so they have no tangents. The deformations are the
 * other polynomial maps of the plane up to degree two, which span stretch, shear, perspective tilt and bending in every
 * direction, and a shift of the samples along the outline. Safe to share between threads.
 */
public final class Deformations {
    /** The displacement at the rms radius, as a share of it. Smaller steps mostly measure the sampling. */
    private static final double STEP = 0.1;

    /** Vertices for each sample: a straight edge needs some of its own to bend. */
    private static final int DENSITY = 4;

    /** Complex functions of z = x + iy: conj(z), z², |z|² and conj(z)². Each is applied as it is and times i. */
    private static final List<UnaryOperator<Point>> FIELDS = List.of(
            z -> new Point(z.x(), -z.y()),
            z -> new Point(z.x() * z.x() - z.y() * z.y(), 2 * z.x() * z.y()),
            z -> new Point(z.x() * z.x() + z.y() * z.y(), 0),
            z -> new Point(z.x() * z.x() - z.y() * z.y(), -2 * z.x() * z.y()));

    private final Descriptor descriptor;
    private final int vertices;

    public Deformations(DescriptorSettings settings) {
        descriptor = new Descriptor(settings);
        vertices = DENSITY * settings.points();
    }

    /** The spectrum of the shape as it is, followed by its spectrum under each deformation. */
    public double[][] spectra(Silhouette shape) {
        Ring outline = shape.outline().resample(vertices);
        List<Ring> holes = shape.holes();
        List<Silhouette> variants = new ArrayList<>();
        variants.add(new Silhouette(outline, holes, shape.grid()));
        variants.add(new Silhouette(outline.startingAt(DENSITY / 2), holes, shape.grid()));
        Axes axes = Axes.of(outline);
        for (UnaryOperator<Point> field : FIELDS) {
            for (UnaryOperator<Point> turned : List.of(field, z -> quarterTurn(field.apply(z)))) {
                variants.add(new Silhouette(
                        axes.displace(outline, turned),
                        holes.stream().map(hole -> axes.displace(hole, turned)).toList(),
                        shape.grid()));
            }
        }
        return variants.stream().map(descriptor::spectrum).toArray(double[][]::new);
    }

    /** The tangents in the space that {@code form} maps spectra into, from the result of {@link #spectra}. */
    public static double[][] tangents(double[][] spectra, UnaryOperator<double[]> form) {
        double[] origin = form.apply(spectra[0]);
        double[][] tangents = new double[spectra.length - 1][];
        Arrays.setAll(tangents, l -> Vectors.difference(form.apply(spectra[l + 1]), origin));
        return tangents;
    }

    private static Point quarterTurn(Point z) {
        return new Point(-z.y(), z.x());
    }

    /** Coordinates that move with the shape: (a, b) points from its centre to its first vertex, one rms radius long. */
    private record Axes(Point centre, double a, double b) {
        static Axes of(Ring outline) {
            Point centre = outline.centroid();
            double squares = 0;
            for (int i = 0; i < outline.size(); i++) {
                double distance = outline.point(i).distance(centre);
                squares += distance * distance;
            }
            double share =
                    Math.sqrt(squares / outline.size()) / outline.point(0).distance(centre);
            return new Axes(centre, share * (outline.x(0) - centre.x()), share * (outline.y(0) - centre.y()));
        }

        Ring displace(Ring ring, UnaryOperator<Point> field) {
            double[] xy = ring.toArray();
            double norm = a * a + b * b;
            for (int i = 0; i < xy.length; i += 2) {
                double x = xy[i] - centre.x();
                double y = xy[i + 1] - centre.y();
                Point push = field.apply(new Point((a * x + b * y) / norm, (a * y - b * x) / norm));
                xy[i] += STEP * (a * push.x() - b * push.y());
                xy[i + 1] += STEP * (b * push.x() + a * push.y());
            }
            return Ring.of(xy);
        }
    }
}
