package dev.shapeline.cli;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.spectral.TangentDistance;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that matches. */
final class MatchOptions {
    @Mixin
    private DescriptorOptions descriptor = new DescriptorOptions(Profile.PARTS);

    @Option(names = "--top", paramLabel = "K", description = "Candidates in each answer (${DEFAULT-VALUE}).")
    private int top = MatchSettings.DEFAULT_TOP;

    @Option(names = "--descriptor-only", description = "Rank by the descriptor alone.")
    private boolean descriptorOnly;

    @Option(
            names = "--tangent-distance",
            paramLabel = "SIDE",
            description = "When ranking by the descriptor: none (default), reference, observation or two-sided.")
    private TangentDistance tangentDistance = TangentDistance.NONE;

    /** Throws {@link IllegalArgumentException}, naming the flag, when a value or a combination makes no sense. */
    MatchSettings settings() {
        return new MatchSettings(descriptor.profile(), top, descriptorOnly, descriptor.settings(), tangentDistance);
    }
}
