package dev.shapeline.cli;

import dev.shapeline.match.MatchSettings;
import dev.shapeline.match.Profile;
import picocli.CommandLine.Option;

/** The flags of every command that matches. */
final class MatchOptions {
    @Option(names = "--profile", description = "parts (default), organic or paper.")
    private Profile profile = Profile.PARTS;

    @Option(names = "--top", paramLabel = "K", description = "Candidates in each answer (${DEFAULT-VALUE}).")
    private int top = MatchSettings.DEFAULT_TOP;

    @Option(names = "--descriptor-only", description = "Rank by the descriptor alone.")
    private boolean descriptorOnly;

    MatchSettings settings() {
        return new MatchSettings(profile, top, descriptorOnly, profile.descriptor());
    }
}
