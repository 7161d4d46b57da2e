package dev.shapeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.core.match.Profile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The profile, and the flags that change its descriptor. */
final class DescriptorOptions {
    @Option(names = "--profile", description = "parts, organic or paper (${DEFAULT-VALUE}).")
    private Profile profile;

    @Option(names = "--points", paramLabel = "N", description = "Samples round the outline (by profile).")
    private @Nullable Integer points;

    @Option(
            names = "--dimensions",
            paramLabel = "D",
            description = "Eigenvalues compared (by profile), or 99%% for as many as hold that share of the variance.")
    private @Nullable String dimensions;

    @Option(names = "--kernel", description = "triangular (default), geodesic (for hinged parts), linear or gaussian.")
    private Kernel kernel = Kernel.TRIANGULAR;

    @Option(names = "--exponent", paramLabel = "P", description = "The kernel's power of distance, in (0, 2) (1).")
    private @Nullable Double exponent;

    @Option(
            names = "--sigma",
            paramLabel = "S",
            description = "The gaussian kernel's width, in the shapes' units (each shape's rms radius).")
    private @Nullable Double sigma;

    @Option(
            names = "--random-sampling",
            paramLabel = "SEED",
            description = "Place the samples at random instead of at equal steps.")
    private @Nullable Long randomSampling;

    DescriptorOptions(Profile usual) {
        profile = usual;
    }

    /** A matcher for commands that describe shapes and decide nothing. */
    Matcher describer() {
        return new Matcher(new MatchSettings(profile, 1, true, settings()));
    }

    Profile profile() {
        return profile;
    }

    DescriptorSettings settings() {
        DescriptorSettings usual = profile.descriptor();
        int count = requireNonNullElse(points, usual.points());
        return new DescriptorSettings(
                count,
                requireNonNullElse(exponent, kernel.hasExponent() ? usual.exponent() : 1),
                dimensions == null
                        ? Math.min(usual.dimensions(), DescriptorSettings.rank(kernel, count))
                        : DescriptorSettings.parseDimensions(dimensions),
                kernel,
                sigma,
                randomSampling);
    }
}
