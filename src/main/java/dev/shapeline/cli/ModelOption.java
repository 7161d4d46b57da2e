package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.input.source.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that names a learned model. */
final class ModelOption {
    @Option(names = "--model", paramLabel = "M", description = "A model file that train wrote.")
    private @Nullable Path file;

    /** The model, checked against the settings, or null when none is named. */
    @Nullable
    Model load(MatchSettings settings) {
        if (file == null) {
            return null;
        }
        Model model = read(file);
        try {
            ModelFormat.requireCompatible(model, settings.descriptor());
            return model;
        } catch (IllegalArgumentException e) {
            throw new InputException(file + ": " + e.getMessage());
        }
    }

    static Model read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ModelFormat.fromBytes(in.readNBytes(ModelFormat.MAX_BYTES));
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException(
                    file + ": " + (e instanceof NoSuchFileException ? "no such file" : e.getMessage()));
        }
    }
}
