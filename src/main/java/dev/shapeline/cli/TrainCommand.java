package dev.shapeline.cli;

import dev.shapeline.descriptor.LinearModel;
import dev.shapeline.descriptor.ModelFormat;
import dev.shapeline.gallery.Specimen;
import dev.shapeline.learn.Method;
import dev.shapeline.learn.TangentSource;
import dev.shapeline.learn.Trainer;
import dev.shapeline.match.MatchSettings;
import dev.shapeline.match.Matcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "train", description = "Learn a projection of the descriptor that separates the labels.")
final class TrainCommand implements Runnable {
    @Option(names = "--gallery", required = true, paramLabel = "G", description = "A file, or a folder per label.")
    private List<Path> gallery = new ArrayList<>();

    @Option(names = "--method", description = "lda (default), pca-lda or srda.")
    private Method method = Method.LDA;

    @Option(
            names = "--tangents",
            paramLabel = "SOURCE",
            description = "deformations (default), neighbours, both or none.")
    private @Nullable TangentSource tangents;

    @Option(names = "--no-tangents", description = "The same as --tangents none.")
    private boolean noTangents;

    @Option(names = "--out", required = true, paramLabel = "M", description = "The model file to write.")
    private Path out = Path.of("");

    @Mixin
    private DescriptorOptions descriptor;

    @Mixin
    private InputOptions input;

    @Override
    public void run() {
        Trainer trainer = new Trainer(descriptor.settings(), method, source());
        List<Specimen> entries = input.entries(
                gallery, new Matcher(new MatchSettings(descriptor.profile(), 1, true, trainer.settings())));
        LinearModel model = trainer.train(entries);
        try {
            Files.write(out, ModelFormat.toBytes(model));
        } catch (IOException e) {
            throw new IllegalStateException(out + ": cannot be written", e);
        }
    }

    private TangentSource source() {
        if (noTangents && tangents != null) {
            throw new IllegalArgumentException("give --tangents or --no-tangents, not both");
        }
        return Objects.requireNonNullElse(tangents, noTangents ? TangentSource.NONE : TangentSource.DEFORMATIONS);
    }
}
