package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateIT {
    private final Conveyor belt = new Conveyor(1);
    private final List<Conveyor.Part> parts =
            Stream.generate(belt::next).limit(60).toList();

    @TempDir
    Path folder;

    @Test
    void aGatePassesAGoodGalleryAndStopsALooseOne() throws IOException {
        Path gallery = write("gallery.jsonl", belt.gallery().stream());
        Path queries = write("queries.jsonl", parts.stream().map(Conveyor.Part::labelled));
        Path report = folder.resolve("new/report.html");

        Program.Result good = evaluate("--gallery", gallery, queries, "--max-wrong-bin", "0", "--min-accuracy", "95%");
        Program.Result loose = evaluate(
                "--gallery", gallery, queries, "--max-wrong-bin", "0.001", "--tolerance", "2.5", "--report", report);

        assertThat(good.status()).as(good.err()).isZero();
        assertThat(good.out()).contains("0 of 60", "PASS  wrong bin at 0%", "\"reject\"");
        assertThat(loose.status()).isEqualTo(EvaluateCommand.GATE_FAILED);
        assertThat(loose.err()).hasLineCount(1).contains("wrong bin at", "the limit is 0.10%");
        assertThat(report).content().contains("Failed: wrong bin", "reject (stranger) → ");
    }

    @Test
    void labelsAreJoinedById() throws IOException {
        Path gallery = write("gallery.jsonl", belt.gallery().stream());
        Path queries = write("queries.jsonl", parts.stream().map(Conveyor.Part::shape));

        Program.Result joined = evaluate("--gallery", gallery, queries, "--labels", labels(50), "--format", "json");
        Program.Result unlabelled = evaluate("--gallery", gallery, queries);

        JsonNode json = new ObjectMapper().readTree(joined.out());
        assertThat(json.at("/wrongBin/of").asInt()).as(joined.err()).isEqualTo(50);
        assertThat(json.at("/accuracy/rate").asDouble()).isEqualTo(1);
        assertThat(json.path("unlabelled").asInt()).isEqualTo(10);
        assertThat(unlabelled.status()).isEqualTo(1);
        assertThat(unlabelled.err()).hasLineCount(1).contains("queries.jsonl: no shape has a label");
    }

    @Test
    void aReplayedShiftIsJudgedByTheGalleryThatEachPartMet() throws IOException {
        List<Shape> shapes = parts.stream().map(Conveyor.Part::shape).toList();
        Path labels = labels(60);
        Path recording = folder.resolve("shift.avro");
        Program.Result asRecorded;
        try (TestLine line = new TestLine()) {
            line.teach(belt.gallery().subList(0, 1));
            line.serve();
            line.ask(shapes.subList(0, 30));
            line.teach(belt.gallery());
            line.ask(shapes.subList(30, 60));
            asRecorded =
                    Commands.result(line.command("evaluate", "--as-recorded", "--labels", labels, "--format", "json"));
            Commands.result(line.command("replay", "--save", recording));
        }

        Program.Result today = evaluate("--recording", recording, "--labels", labels, "--format", "jsonl");

        long good = parts.stream().filter(part -> part.bin() != null).count();
        long untaughtThen = parts.subList(0, 30).stream()
                .filter(part ->
                        part.bin() != null && !belt.gallery().get(0).id().equals(part.bin()))
                .count();
        assertThat(new ObjectMapper()
                        .readTree(asRecorded.out())
                        .at("/accuracy/of")
                        .asLong())
                .as(asRecorded.err())
                .isEqualTo(good - untaughtThen);
        assertThat(new ObjectMapper()
                        .readTree(today.out())
                        .at("/accuracy/count")
                        .asLong())
                .as(today.err())
                .isEqualTo(good);
        assertThat(today.out()).hasLineCount(1);
    }

    @Test
    void flagsThatMakeNoSenseAreRefused() {
        Map.of(
                        "--leave-one-out --retrieval",
                        "give one of",
                        "--per-label 0",
                        "at least 1",
                        "--since 1h",
                        "not both",
                        "--leave-one-out --max-wrong-bin 5",
                        "not a rate")
                .forEach((flags, message) -> {
                    Program.Result result = evaluate((Object[]) (flags + " shapes.jsonl").split(" ", -1));
                    assertThat(result.status()).isIn(1, 2);
                    assertThat(result.err()).contains(message);
                    assertThat(result.out()).isEmpty();
                });
    }

    private Path labels(int count) throws IOException {
        List<String> lines = new ArrayList<>(List.of("id,label"));
        parts.subList(0, count)
                .forEach(part ->
                        lines.add(part.shape().id() + "," + part.labelled().label()));
        return Files.write(folder.resolve("labels.csv"), lines);
    }

    private Path write(String name, Stream<Shape> shapes) throws IOException {
        return Files.write(folder.resolve(name), shapes.map(ShapeJson::line).toList());
    }

    private Program.Result evaluate(Object... arguments) {
        return Commands.result(
                Stream.concat(Stream.of("evaluate"), Stream.of(arguments).map(String::valueOf))
                        .toList());
    }
}
