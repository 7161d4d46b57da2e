package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Teaching as a user does it. */
class TeachingIT {
    private static final Shape ROD =
            Shape.of("rod", "rod", Ring.of(0, 0, 30, 0, 30, 3, 60, 3, 60, 9, 30, 9, 30, 14, 0, 14));

    @TempDir
    Path folder;

    private Path write(String name, Shape... shapes) throws IOException {
        return Files.write(
                folder.resolve(name), Stream.of(shapes).map(ShapeJson::line).toList());
    }

    /** Both streams of a command that must succeed, run in this JVM. */
    private static String run(List<?> arguments) {
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        System.setOut(new PrintStream(both, true, UTF_8));
        System.setErr(System.out);
        try {
            int status = Main.commandLine()
                    .execute(arguments.stream().map(String::valueOf).toArray(String[]::new));
            assertThat(status).as(both.toString(UTF_8)).isZero();
            return both.toString(UTF_8);
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parts", "organic"})
    void thePickPointOfTheFirstSampleHoldsForTheOthers(String profile) throws IOException {
        Shape second = ROD.moved(Similarity.of(1, 90, 300, 100, false)).withId("a-second");
        Path gallery = write("rods.jsonl", ROD.mapped(at -> new Point(at.x() * 1.01, at.y())), second);
        Path query = write("q.jsonl", second.moved(Similarity.of(1, 0, 1000, 0, false)));

        String printed = run(List.of(
                "match",
                "--profile",
                profile,
                "--gallery",
                gallery,
                "--pick-point",
                "10,7",
                "--format",
                "jsonl",
                query));

        JsonNode pick = new ObjectMapper()
                .readTree(printed.substring(printed.indexOf('{')))
                .get("pickPoint");
        assertThat(new Point(pick.get(0).asDouble(), pick.get(1).asDouble()).distance(new Point(1293, 110)))
                .isLessThan(0.5);
    }

    @Test
    void aStrayShapeIsWarnedOfAndPictured() throws IOException {
        Path gallery = write("rods.jsonl", ROD, Samples.WEDGE.withId("<screw>").withLabel("rod"));
        Path picture = folder.resolve("taught.svg");

        String printed = run(List.of(
                "match", "--gallery", gallery, "--tolerance", "2%", "--show-taught", picture, write("q.jsonl", ROD)));

        assertThat(printed).contains("the label rod has 2 unlike shapes", "<screw>", "/ 1.22");
        assertThat(picture).content().contains("rod (2)", "&lt;screw&gt;");
    }

    @Test
    void addingNamesWhatItReplacesAndALineThatNeverRan() throws IOException {
        try (TestLine line = new TestLine()) {
            List<String> add = line.command("gallery", "add", write("a.jsonl", ROD, Samples.ELL));
            List<String> mistyped = new ArrayList<>(add);
            mistyped.addAll(List.of("--topic-prefix", "never-served"));
            String first = run(add);
            String second = run(line.command(
                    "gallery", "add", write("b.jsonl", ROD.withLabel("bar"), Samples.ELL.withMmPerUnit(2.0))));

            assertThat(run(mistyped)).contains("no service has ever run on the line \"never-served\"");
            assertThat(first).doesNotContain("Replaced", "warning");
            assertThat(second).contains("Replaced ell-1", "THE ENTRY rod WAS \"rod\" AND IS NOW \"bar\"");
        }
    }
}
