package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.testing.Bolts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchStationTest {
    @TempDir
    Path folder;

    private Path write(String name, List<Shape> shapes) throws IOException {
        return Files.write(
                folder.resolve(name), shapes.stream().map(ShapeJson::line).toList());
    }

    @Test
    void eachPartIsPrintedOnceAndDrawnWithItsViews() throws IOException {
        Path contours = write(
                "contours.jsonl",
                List.of(
                        Bolts.seen("top", 1, Bolts.HEXAGON),
                        Bolts.seen("top", 2, Bolts.ROUND),
                        Bolts.seen("top", 3, Bolts.ROUND),
                        Bolts.seen("side", 2, Bolts.side(20)),
                        Bolts.seen("side", 3, Bolts.side(20))));

        String out = Commands.ok(
                "match",
                "--gallery",
                write("gallery.jsonl", Bolts.ENTRIES),
                "--station",
                "top,side",
                "--behind",
                "side=1",
                "--overlay",
                folder.resolve("pictures"),
                "--format",
                "jsonl",
                contours);

        assertThat(out.lines())
                .satisfiesExactly(
                        part -> assertThat(part).contains("\"MATCHED\",\"label\":\"hex-20\"", "\"views\":2"),
                        part -> assertThat(part).contains("\"MATCHED\",\"label\":\"round-20\""),
                        part -> assertThat(part).contains("MISSING_VIEW", "the camera side"));
        assertThat(folder.resolve("pictures/top1.svg")).content().contains(">top</text>", ">side</text>");
    }

    @Test
    void aViewGoesToTheEntriesAndToShapesThatNameNoCamera() throws IOException {
        Path bolt = write("bolt.jsonl", List.of(Shape.of("bolt", "bolt", Bolts.side(16))));

        assertThat(Commands.ok("match", "--gallery", bolt, "--view", "side", "--format", "jsonl", bolt))
                .contains("MATCHED", "\"camera\":\"side\"");
    }
}
