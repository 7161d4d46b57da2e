package dev.shapeline.cli;

import dev.shapeline.core.descriptor.SettingsText;
import dev.shapeline.core.descriptor.learn.Method;
import dev.shapeline.core.descriptor.learn.TangentSource;
import dev.shapeline.core.descriptor.learn.Trainer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.study.evaluate.Split;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of the protocol that teaches some shapes of each label and asks the rest. */
final class SplitOptions {
    @Option(
            names = "--per-label",
            required = true,
            paramLabel = "K",
            description = "Teach K random shapes of each label, and ask the rest.")
    private int perLabel;

    @Option(names = "--repeats", paramLabel = "N", description = "Random splits to pool (10).")
    private int repeats = 10;

    @Option(names = "--seed", paramLabel = "S", description = "Chooses the splits (1).")
    private long seed = 1;

    @Option(names = "--strangers", paramLabel = "N", description = "Labels to leave untaught in each split (0).")
    private int strangers;

    @Option(
            names = "--train",
            paramLabel = "METHOD",
            description = "Learn from each split's gallery: lda, pca-lda or srda.")
    private @Nullable Method method;

    @Option(
            names = "--tangents",
            paramLabel = "SOURCE",
            description = "For --train: deformations (default), neighbours, both or none.")
    private @Nullable TangentSource tangents;

    Split split() {
        if (perLabel < 1 || repeats < 1 || strangers < 0) {
            throw new IllegalArgumentException("--per-label and --repeats are at least 1, and --strangers at least 0");
        }
        return new Split(perLabel, repeats, strangers, seed);
    }

    @Nullable
    Trainer trainer(MatchSettings settings) {
        if (method == null && tangents != null) {
            throw new IllegalArgumentException("--tangents needs --train");
        }
        return method == null ? null : new Trainer(settings.descriptor(), method, source());
    }

    String describe() {
        return perLabel + " taught per label, " + repeats + (repeats == 1 ? " split" : " splits") + " from seed " + seed
                + (strangers == 0 ? "" : ", " + strangers + " untaught in each")
                + (method == null
                        ? ""
                        : ", " + SettingsText.word(method) + " with tangents: " + SettingsText.word(source()));
    }

    private TangentSource source() {
        return Objects.requireNonNullElse(tangents, TangentSource.DEFORMATIONS);
    }
}
