package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The profile, and the flags that change its descriptor. */
final class DescriptorOptions {
    @Option(names = "--profile", description = "parts, organic or paper (parts; for explain, paper).")
    private @Nullable Profile profile;

    @Option(names = "--points", paramLabel = "N", description = "Samples round the outline (by profile).")
    private @Nullable Integer points;

    @Option(
            names = "--dimensions",
            paramLabel = "D",
            description = "Eigenvalues compared (by profile), or 99%% for as many as hold that share of the variance.")
    private @Nullable String dimensions;

    @Option(names = "--kernel", description = "triangular (default), geodesic (for hinged parts), linear or gaussian.")
    private @Nullable Kernel kernel;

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

    /** A pipeline for commands that describe shapes and decide nothing. */
    Pipeline describer(Profile usual) {
        Map<String, String> named = given();
        named.putIfAbsent("profile", usual.toString());
        named.put("descriptor-only", "true");
        return new Pipeline(MatchSettings.of(named));
    }

    /** The flags that were given, by name. */
    Map<String, String> given() {
        Map<String, String> given = new TreeMap<>();
        put(given, "profile", profile);
        put(given, "points", points);
        put(given, "dimensions", dimensions);
        put(given, "kernel", kernel);
        put(given, "exponent", exponent);
        put(given, "sigma", sigma);
        put(given, "random-sampling", randomSampling);
        return given;
    }

    static void put(Map<String, String> given, String name, @Nullable Object value) {
        if (value != null) {
            given.put(name, value.toString());
        }
    }
}
