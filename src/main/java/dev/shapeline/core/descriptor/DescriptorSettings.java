package dev.shapeline.core.descriptor;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a descriptor is computed with. Descriptors of different settings cannot be compared. The constructor refuses a
 * value that is out of range or that the kernel would ignore.
 *
 * @param points samples round the outline: more see finer detail, at a cost that grows with their cube
 * @param exponent p, in (0, 2): a larger one weighs overall proportions above detail
 * @param dimensions eigenvalues kept, or {@link #BY_VARIANCE}
 * @param sigma the Gaussian kernel's width in the shape's units, or null for each shape's own rms radius
 * @param randomSampling the seed that places the samples at random, or null for equal steps of arc length
 * @param allBoundaries whether the samples cover the holes too, and size counts: see {@link BoundaryCells}
 */
public record DescriptorSettings(
        int points,
        double exponent,
        int dimensions,
        Kernel kernel,
        @Nullable Double sigma,
        @Nullable Long randomSampling,
        boolean allBoundaries) {

    /** As {@code dimensions}: keep every eigenvalue, and let {@link #compared} choose how many count. */
    public static final int BY_VARIANCE = -1;

    private static final String BY_VARIANCE_TEXT = "99%";
    private static final int MIN_POINTS = 8;
    private static final int MAX_POINTS = 1024;

    public DescriptorSettings {
        require(
                points >= MIN_POINTS && points <= MAX_POINTS,
                "points must be from " + MIN_POINTS + " to " + MAX_POINTS + ", not " + points);
        require(exponent > 0 && exponent < 2, "exponent must lie between 0 and 2, both excluded, not " + exponent);
        require(exponent == 1 || kernel.hasExponent(), "exponent applies only to the triangular and geodesic kernels");
        int rank = rank(kernel, points);
        require(
                dimensions == BY_VARIANCE || (dimensions >= 2 && dimensions <= rank),
                "dimensions must be from 2 to " + rank + " with this kernel and " + points + " points, not "
                        + dimensions);
        require(sigma == null || kernel == Kernel.GAUSSIAN, "sigma applies only to the gaussian kernel");
        require(sigma == null || (sigma > 0 && Double.isFinite(sigma)), "sigma must be above 0, not " + sigma);
        require(
                !allBoundaries || canCoverHoles(kernel, randomSampling),
                "only the triangular kernel on uniform samples covers holes");
    }

    /** The triangular kernel on uniform samples of the outline. */
    public DescriptorSettings(int points, double exponent, int dimensions) {
        this(points, exponent, dimensions, Kernel.TRIANGULAR, null, null, false);
    }

    /** The baselines, the geodesic kernel and random samples stay as published, on the outline alone. */
    private static boolean canCoverHoles(Kernel kernel, @Nullable Long randomSampling) {
        return kernel == Kernel.TRIANGULAR && randomSampling == null;
    }

    public DescriptorSettings overAllBoundaries(boolean value) {
        return new DescriptorSettings(points, exponent, dimensions, kernel, sigma, randomSampling, value);
    }

    /** How many eigenvalues can differ from zero. */
    public static int rank(Kernel kernel, int points) {
        return kernel == Kernel.LINEAR ? 2 : points - 1;
    }

    /** The length of every spectrum computed with these settings. */
    public int length() {
        return dimensions == BY_VARIANCE ? rank(kernel, points) : dimensions;
    }

    /**
     * How many leading eigenvalues to compare. With {@link #BY_VARIANCE} that is the number which holds 99% of a
     * spectrum's sum (equation 9), averaged over the gallery as in the paper, and at least 2.
     */
    public int compared(double[][] gallery) {
        if (dimensions != BY_VARIANCE) {
            return dimensions;
        }
        long needed = 0;
        for (double[] spectrum : gallery) {
            double total = 0;
            for (double value : spectrum) {
                total += value;
            }
            double held = 0;
            for (int k = 0; held < 0.99 * total; k++) {
                held += spectrum[k];
                needed++;
            }
        }
        return Math.max(2, (int) Math.ceil((double) needed / Math.max(1, gallery.length)));
    }

    /** The same kernel on another number of uniform samples of the outline, with every eigenvalue kept. */
    public DescriptorSettings uniform(int count) {
        return new DescriptorSettings(count, exponent, BY_VARIANCE, kernel, sigma, null, false);
    }

    /** The settings under the names of their flags. Those that are not set are left out. */
    Map<String, String> named() {
        Map<String, String> named = new LinkedHashMap<>();
        named.put("points", String.valueOf(points));
        named.put("exponent", String.valueOf(exponent));
        named.put("dimensions", dimensions == BY_VARIANCE ? BY_VARIANCE_TEXT : String.valueOf(dimensions));
        named.put("kernel", SettingsText.word(kernel));
        if (sigma != null) {
            named.put("sigma", sigma.toString());
        }
        if (randomSampling != null) {
            named.put("random-sampling", randomSampling.toString());
        }
        if (allBoundaries) {
            named.put("all-boundaries", "true");
        }
        return named;
    }

    /** The text from which {@link #read} rebuilds these settings. */
    public String text() {
        return named().entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(" "));
    }

    public static DescriptorSettings read(SettingsText text) {
        return new DescriptorSettings(
                text.required("points", Integer::valueOf),
                text.required("exponent", Double::valueOf),
                text.required("dimensions", DescriptorSettings::parseDimensions),
                text.optional("kernel", SettingsText.constant(Kernel.class)).orElse(Kernel.TRIANGULAR),
                text.optional("sigma", Double::valueOf).orElse(null),
                text.optional("random-sampling", Long::valueOf).orElse(null),
                text.optional("all-boundaries", SettingsText::truth).orElse(false));
    }

    /** These settings but for those that are named, with the others fitted to them. */
    public DescriptorSettings changedBy(SettingsText text) {
        int count = text.optional("points", Integer::valueOf).orElse(points);
        Kernel chosen =
                text.optional("kernel", SettingsText.constant(Kernel.class)).orElse(kernel);
        Long seed = text.optional("random-sampling", Long::valueOf).orElse(randomSampling);
        return new DescriptorSettings(
                count,
                text.optional("exponent", Double::valueOf).orElse(chosen.hasExponent() ? exponent : 1),
                text.optional("dimensions", String::strip)
                        .map(DescriptorSettings::parseDimensions)
                        .orElse(Math.min(dimensions, rank(chosen, count))),
                chosen,
                text.optional("sigma", Double::valueOf).orElse(sigma),
                seed,
                allBoundaries && canCoverHoles(chosen, seed));
    }

    /** Reads a count or {@code 99%}. */
    private static int parseDimensions(String text) {
        if (text.equals(BY_VARIANCE_TEXT)) {
            return BY_VARIANCE;
        }
        require(text.matches("[0-9]{1,9}"), "dimensions must be a count or 99%, not '" + text + "'");
        return Integer.parseInt(text);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
