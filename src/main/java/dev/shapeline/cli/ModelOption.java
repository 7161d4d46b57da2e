package dev.shapeline.cli;

import dev.shapeline.descriptor.Model;
import dev.shapeline.match.MatchSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The flag that names a learned model. */
@Command
final class ModelOption {
    /** The model, checked against the settings, or null when none is named. */
    @Nullable
    Model load(MatchSettings settings) {
        return null;
    }
}
