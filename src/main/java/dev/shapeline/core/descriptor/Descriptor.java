package dev.shapeline.core.descriptor;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The similarity-invariant kernel PCA descriptor of Sahbi (2007). Equal inputs give equal bits on every run. Safe to
 * share between threads.
 */
public final class Descriptor {
    private static final Logger LOG = LoggerFactory.getLogger(Descriptor.class);

    /** Random samples are drawn, without repeats, from this many times as many uniform ones. */
    private static final int RANDOM_POOL = 64;

    /** Regular polygons have eigenvalues near zero, whose logarithm would be all noise. */
    private static final double LOG_FLOOR = 1e-7;

    private final DescriptorSettings settings;
    private final Eigensolver solver;

    public Descriptor(DescriptorSettings settings) {
        this(settings, Eigensolver.TUNED);
    }

    public Descriptor(DescriptorSettings settings, Eigensolver solver) {
        this.settings = settings;
        this.solver = solver;
        LOG.debug("Eigenvalues by the {} solver, for {}", solver, settings);
    }

    /** The points that the descriptor of the outline is computed on, in order round it. */
    public Ring sample(Silhouette silhouette) {
        return sample(settings, silhouette);
    }

    static Ring sample(DescriptorSettings settings, Silhouette silhouette) {
        Long seed = settings.randomSampling();
        if (seed == null) {
            return silhouette.outline().resample(settings.points());
        }
        Ring pool = silhouette.outline().resample(RANDOM_POOL * settings.points());
        Random random = new Random(seed);
        BitSet drawn = new BitSet();
        while (drawn.cardinality() < settings.points()) {
            drawn.set(random.nextInt(pool.size()));
        }
        return Ring.of(drawn.stream()
                .mapToObj(i -> new double[] {pool.x(i), pool.y(i)})
                .flatMapToDouble(Arrays::stream)
                .toArray());
    }

    /** Describes a shape whose silhouette has been resampled as {@code boundary}. */
    public Specimen describe(Shape shape, Silhouette silhouette, Supplier<Boundary> boundary) {
        if (!settings.allBoundaries()) {
            return new Specimen(shape, silhouette, settings, spectrum(sample(silhouette), silhouette), Double.NaN);
        }
        Boundary resampled = boundary.get();
        double[] values = solver.eigenvalues(new BoundaryCells(resampled, settings.points()).gram(settings.exponent()));
        double unit = resampled.radius() * requireNonNullElse(shape.mmPerUnit(), 1.0);
        double first = Math.max(values[values.length - 1], LOG_FLOOR);
        double logSize = StrictMath.log(unit) + StrictMath.log(first) / settings.exponent();
        return new Specimen(shape, silhouette, settings, ratios(values), logSize);
    }

    /**
     * The {@link DescriptorSettings#length} largest eigenvalues of the centred Gram matrix, each divided by the first.
     * A negative one, which only rounding and the geodesic kernel produce, is given as 0. Samples that all coincide
     * give 1, 0, 0, ...
     */
    public double[] spectrum(Silhouette silhouette) {
        return describe(Shape.of("", null, silhouette.outline()), silhouette, () -> new Boundary(silhouette))
                .spectrum();
    }

    /** The spectrum of given samples of the outline. */
    public double[] spectrum(Ring samples, Silhouette silhouette) {
        double[][] gram = new Gram(settings, samples).matrix(silhouette.holes());
        Gram.centre(gram);
        return ratios(solver.eigenvalues(gram));
    }

    private double[] ratios(double[] ascending) {
        int top = ascending.length - 1;
        double[] ratios = new double[settings.length()];
        ratios[0] = 1;
        for (int k = 1; k < ratios.length && ascending[top - k] > 0; k++) {
            ratios[k] = ascending[top - k] / ascending[top];
        }
        return ratios;
    }

    /** log(λk/λ1)/√k: a form of the spectrum whose Euclidean distance ranks well without knowing the gallery. */
    public static double[] logForm(double[] spectrum) {
        double[] form = new double[spectrum.length];
        Arrays.setAll(form, k -> StrictMath.log(Math.max(spectrum[k], LOG_FLOOR)) / Math.sqrt(k + 1));
        return form;
    }
}
