package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.FilmedBelt;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.Washers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One video through every command that takes one. */
class VideoIT {
    private static final int PARTS = 4;
    private static final String SCALE = "--mm-per-unit=" + FilmedBelt.MM_PER_PIXEL;

    @TempDir
    Path folder;

    private static List<JsonNode> decisions(String printed) throws IOException {
        List<JsonNode> decisions = new ArrayList<>();
        for (String line : printed.lines().toList()) {
            decisions.add(((ObjectNode) new ObjectMapper().readTree(line))
                    .retain("verdict", "label", "views", "frameNumber", "x", "y", "velocityX", "world"));
        }
        return decisions;
    }

    @Test
    void matchSendTraceAndEvaluateAgreeOnItsParts() throws IOException {
        FilmedBelt belt = new FilmedBelt(2, PARTS);
        Path video = folder.resolve("belt.y4m");
        try (InputStream film = belt.video(20, frame -> {})) {
            Files.copy(film, video);
        }
        Path gallery = Files.write(
                folder.resolve("gallery.jsonl"),
                Catalogue.hardware().stream().map(ShapeJson::line).toList());
        Path pictures = folder.resolve("pictures");

        List<JsonNode> matched = decisions(
                Commands.ok("match", "--gallery", gallery, SCALE, "--format=jsonl", "--overlay", pictures, video));
        List<String> truth = matched.stream()
                .map(one -> belt.at(
                                one.get("frameNumber").asLong(),
                                one.get("x").asDouble(),
                                one.get("y").asDouble())
                        .labelled()
                        .labelOrId())
                .toList();
        assertThat(matched.stream()
                        .map(one -> one.get("verdict").asText().equals("MATCHED")
                                ? one.get("label").asText()
                                : "reject"))
                .hasSize(PARTS)
                .containsExactlyElementsOf(truth);
        assertThat(pictures.toFile().list()).hasSize(PARTS);

        Path traced = Files.writeString(folder.resolve("frames.jsonl"), Commands.ok("trace", video));
        Path camera = Files.writeString(
                folder.resolve("camera.json"),
                Washers.camera(FilmedBelt.MM_PER_PIXEL).json());
        List<JsonNode> calibrated =
                decisions(Commands.ok("match", "--gallery", gallery, "--camera", camera, "--format=jsonl", traced));
        assertThat(calibrated).hasSize(PARTS).allSatisfy(one -> {
            assertThat(one.at("/world/x").asDouble()).isCloseTo(one.get("x").asDouble() / 6, within(0.01));
            assertThat(one.at("/world/velocityX").asDouble()).isCloseTo(140, within(1.0));
        });

        Path labels = Files.write(
                folder.resolve("labels.csv"),
                IntStream.rangeClosed(0, PARTS)
                        .mapToObj(i -> i == 0 ? "id,label" : video + "#" + i + "," + truth.get(i - 1))
                        .toList());
        JsonNode score = new ObjectMapper()
                .readTree(Commands.ok(
                        "evaluate", "--gallery", gallery, SCALE, "--labels", labels, "--format=json", video));
        assertThat(score.findValue("queries").asInt()).isEqualTo(PARTS);

        try (TestLine line = new TestLine()) {
            line.serve();
            line.teach(Catalogue.hardware());
            // On a busy machine the line may take a gap between frames for a pause, and decide by fewer views.
            assertThat(decisions(Commands.run(0, line.command("send", "--wait", SCALE, "--format=jsonl", video))))
                    .allMatch(one -> one.get("views").asInt() > 0)
                    .map(one -> one.get("verdict") + " " + one.get("label"))
                    .isEqualTo(matched.stream()
                            .map(one -> one.get("verdict") + " " + one.get("label"))
                            .toList());
        }
    }
}
