package dev.shapeline.cli;

import dev.shapeline.core.descriptor.LinearModel;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.learn.Method;
import dev.shapeline.core.descriptor.learn.TangentSource;
import dev.shapeline.core.descriptor.learn.Trainer;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.teach.GalleryPlans;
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

    @Option(names = "--out", paramLabel = "M", description = "The model file to write.")
    private @Nullable Path out;

    @Option(names = "--publish", description = "Install the model on the line, as a new revision of its gallery.")
    private boolean publish;

    @Mixin
    private GalleryPublisher publisher;

    @Mixin
    private DescriptorOptions descriptor;

    @Mixin
    private InputOptions input;

    @Override
    public void run() {
        if (out == null && !publish) {
            throw new IllegalArgumentException("say where the model goes: --out M, --publish or both");
        }
        Pipeline pipeline = descriptor.describer(Profile.PARTS);
        Trainer trainer = new Trainer(pipeline.settings().descriptor(), method, source());
        List<Specimen> entries = input.gallery().entries(gallery, pipeline);
        LinearModel model = trainer.train(entries);

        String what = "%s, on %s entries, for %s"
                .formatted(model.method(), entries.size(), model.settings().text());
        if (out != null) {
            OutputFile.write(out, ModelFormat.toBytes(model));
        }
        if (publish) {
            publisher.publish(cluster -> GalleryPlans.model(model, "train " + what), GalleryPublisher::taught);
        }
        System.err.println("Trained " + what);
    }

    private TangentSource source() {
        if (noTangents && tangents != null) {
            throw new IllegalArgumentException("give --tangents or --no-tangents, not both");
        }
        return Objects.requireNonNullElse(tangents, noTangents ? TangentSource.NONE : TangentSource.DEFORMATIONS);
    }
}
