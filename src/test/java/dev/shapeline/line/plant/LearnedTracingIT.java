package dev.shapeline.line.plant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.cli.Commands;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.testing.FrontLit;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What teaching has chosen holds on every route. */
class LearnedTracingIT {
    @Test
    void aPostASendAndAnExportTraceAsTheSamplesWereUntilARollback(@TempDir Path folder) throws IOException {
        byte[] photo = FrontLit.photo(FrontLit.Kind.GOOD, 11);
        Path file = Files.write(folder.resolve("part.png"), photo);
        try (TestLine line = Parts.line(Map.of("http.token", Parts.TOKEN));
                TestPlant plant = new TestPlant(line.cluster())) {
            long before = line.gallery().latest().revision();
            Program.Result taught = Commands.result(line.command("gallery", "add", FrontLit.samples(folder)));
            assertThat(taught.status()).as(taught.err()).isZero();

            assertThat(Parts.answers(Parts.post(plant.url() + "/parts", "image/png", photo)))
                    .extracting(part -> part.path("verdict").asText())
                    .containsExactly("MATCHED");
            assertThat(Commands.result(line.command("send", "--wait", file)).out())
                    .contains("MATCHED");
            Path export = Files.writeString(
                    folder.resolve("export.jsonl"),
                    Commands.result(line.command("gallery", "export")).out());
            assertThat(Commands.result(List.of("match", "--gallery=" + export, file.toString()))
                            .out())
                    .contains("MATCHED");

            Path further = Files.write(folder.resolve("further.png"), FrontLit.photo(FrontLit.Kind.GOOD, 12));
            Program.Result joined = Commands.result(line.command("gallery", "add", "--label=plate", further));
            assertThat(joined.status()).as(joined.err()).isZero();

            line.change(new Rollback(before));
            assertThat(Tracing.of(line.gallery().latest().entries(), null)).isNull();
        }
    }
}
