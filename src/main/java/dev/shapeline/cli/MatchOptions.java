package dev.shapeline.cli;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.spectral.TangentDistance;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that matches. */
final class MatchOptions {
    @Mixin
    private DescriptorOptions descriptor = new DescriptorOptions();

    @Option(
            names = "--top",
            paramLabel = "K",
            description = "Candidates in each answer (" + MatchSettings.DEFAULT_TOP + ").")
    private @Nullable Integer top;

    @Option(names = "--descriptor-only", description = "Rank by the descriptor alone.")
    private @Nullable Boolean descriptorOnly;

    @Option(
            names = "--tangent-distance",
            paramLabel = "SIDE",
            description = "When ranking by the descriptor: none (default), reference, observation or two-sided.")
    private @Nullable TangentDistance tangentDistance;

    @Option(names = "--require-scale", description = "Turn away every contour that is not in mm, whatever is taught.")
    private @Nullable Boolean requireScale;

    @Option(
            names = "--caution",
            paramLabel = "C",
            description = "For organic: above 1 for fewer wrong bins, below it for fewer false rejects (1).")
    private @Nullable Double caution;

    @Option(names = "--no-heaps", description = "Do not search a contour that nothing fits for parts that touch.")
    private boolean noHeaps;

    /** The flags that were given, by name. */
    Map<String, String> given() {
        Map<String, String> given = descriptor.given();
        DescriptorOptions.put(given, "top", top);
        DescriptorOptions.put(given, "descriptor-only", descriptorOnly);
        DescriptorOptions.put(given, "tangent-distance", tangentDistance);
        DescriptorOptions.put(given, "require-scale", requireScale);
        DescriptorOptions.put(given, "caution", caution);
        DescriptorOptions.put(given, "heaps", noHeaps ? "false" : null);
        return given;
    }

    /** Throws {@link IllegalArgumentException}, naming the flag, when a value or a combination makes no sense. */
    MatchSettings settings() {
        return MatchSettings.of(given());
    }
}
