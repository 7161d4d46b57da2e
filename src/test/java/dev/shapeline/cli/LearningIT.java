package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.descriptor.Outlines;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearningIT {
    private static final List<Shape> TAUGHT = IntStream.range(0, 4)
            .mapToObj(label -> Outlines.strained(label, 0, 0.1))
            .toList();

    @TempDir
    Path folder;

    private Path gallery() throws IOException {
        return Files.write(
                folder.resolve("gallery.jsonl"),
                TAUGHT.stream().map(ShapeJson::line).toList());
    }

    private Program.Result run(Object... arguments) {
        return Commands.result(Stream.of(arguments).map(String::valueOf).toList());
    }

    @Test
    void publishedModelDecidesUntilItIsRolledBack() throws IOException {
        MatchSettings settings = new MatchSettings(Profile.PARTS, 3, true, Profile.PARTS.descriptor());
        Pipeline untaught = new Pipeline(settings);
        Path file = folder.resolve("model");
        List<Shape> query = List.of(Outlines.strained(2, 1, 0.1));
        try (TestLine line = new TestLine()) {
            long revision = line.teach(TAUGHT);
            line.serve(settings);
            Answer before = line.ask(query).get(0).answer();

            Program.Result trained =
                    Commands.result(line.command("train", "--gallery", gallery(), "--out", file, "--publish"));
            assertThat(trained.out()).as(trained.err()).contains("taught a model");
            Gallery offline = new Gallery(
                    TAUGHT.stream().map(untaught::teach).toList(), ModelFormat.fromBytes(Files.readAllBytes(file)));
            assertThat(line.ask(query).get(0).answer())
                    .isEqualTo(untaught.with(offline).decide(query.get(0)))
                    .isNotEqualTo(before);

            Commands.result(line.command("gallery", "rollback", revision));
            assertThat(line.ask(query).get(0).answer()).isEqualTo(before);
        }
    }

    @Test
    void modelForOtherSettingsIsRefusedByName() throws IOException {
        Path model = folder.resolve("model");
        run("train", "--gallery", gallery(), "--method", "pca-lda", "--exponent", 1.5, "--out", model);

        Program.Result refused = run("match", "--gallery", gallery(), "--model", model, gallery());

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).hasLineCount(1).contains(model.toString(), "exponent 1.5 (here 1.0)");
    }

    @Test
    void explainPrintsAPageOfTheNamedShapes() throws IOException {
        assertThat(run("explain", gallery(), "--id", "blob-1/0", "--other-id", "blob-3/0", "--points", 32)
                        .out())
                .contains("<h1>blob-1/0 against blob-3/0</h1>");
    }
}
