package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.input.source.InputException;
import dev.shapeline.study.explain.Explanation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Draw what the descriptor sees in a shape, as one HTML page.")
final class ExplainCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "SHAPE", description = "The file with the shape to explain.")
    private Path file = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "OTHER", description = "A file with a shape to compare.")
    private @Nullable Path otherFile;

    @Option(names = "--id", paramLabel = "ID", description = "Which shape of SHAPE (the first).")
    private @Nullable String id;

    @Option(names = "--other-id", paramLabel = "ID", description = "Which shape of OTHER, or without that of SHAPE.")
    private @Nullable String otherId;

    @Option(names = "--out", paramLabel = "FILE", description = "The page to write (standard output).")
    private @Nullable Path out;

    @Mixin
    private DescriptorOptions descriptor;

    @Mixin
    private InputOptions input;

    @Override
    public void run() {
        Pipeline pipeline = descriptor.describer(Profile.PAPER);
        List<Specimen> shapes = new ArrayList<>(List.of(find(file, id, pipeline)));
        if (otherFile != null || otherId != null) {
            shapes.add(find(Objects.requireNonNullElse(otherFile, file), otherId, pipeline));
        }
        OutputFile.writeOrPrint(out, Explanation.html(pipeline.settings().descriptor(), shapes));
    }

    private Specimen find(Path path, @Nullable String wanted, Pipeline pipeline) {
        List<Shape> found = new ArrayList<>();
        input.shapes().each(List.of(path), read -> {
            Shape shape = input.shapes().corrected(read);
            if (found.isEmpty() && (wanted == null || wanted.equals(shape.id()))) {
                found.add(shape);
            }
        });
        if (found.isEmpty()) {
            throw new InputException(path + ": no shape" + (wanted == null ? "" : " has the id \"" + wanted + "\""));
        }
        try {
            return pipeline.teach(found.get(0));
        } catch (UnusableShapeException e) {
            throw new InputException(path + " (" + found.get(0).id() + "): " + e.getMessage());
        }
    }
}
