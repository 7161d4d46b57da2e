package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code demo} from the packaged jar, on its own broker. */
class DemoIT {
    @TempDir
    Path folder;

    @Test
    void answersThroughTheBrokerAreTheOfflineOnesToTheLastDigit() throws IOException {
        Conveyor conveyor = new Conveyor(3);
        Stream<Shape> parts = Stream.concat(
                Stream.generate(() -> conveyor.next().shape()).limit(40),
                Stream.of(Shape.of("flat", null, Ring.of(0, 0, 1, 0))));
        Path gallery = Files.write(
                folder.resolve("gallery.jsonl"),
                conveyor.gallery().stream().map(ShapeJson::line).toList());
        Path queries = Files.write(
                folder.resolve("queries.jsonl"), parts.map(ShapeJson::line).toList());

        List<JsonNode> offline = answers("match", "--gallery=" + gallery, "--format=jsonl", queries.toString());
        assertThat(answers("demo", "--exit", "--gallery=" + gallery, "--format=jsonl", queries.toString()))
                .hasSize(41)
                .isEqualTo(offline);
    }

    private List<JsonNode> answers(String... arguments) throws IOException {
        Program.Result result = Program.run(folder, List.of(arguments));
        assertThat(result.status()).as(result.err()).isZero();
        List<JsonNode> answers = new ArrayList<>();
        for (String line : result.out().lines().toList()) {
            answers.add(((ObjectNode) new ObjectMapper().readTree(line))
                    .remove(List.of("source", "galleryRevision", "settings")));
        }
        return answers;
    }

    @Test
    @Slow
    void theConveyorRunsWithItsPageUntilStoppedAndLeavesNothing() {
        try (Program demo = new Program(folder, List.of("demo", "--rate=40"))) {
            String page = demo.awaitReady();
            demo.awaitMessage("(20 parts: .* 0 in a wrong bin)");
            assertThat(Http.get(page + "/page/state").body()).contains("belt-");

            Program.Result result = demo.terminate();
            assertThat(result.status()).isZero();
            assertThat(result.out()).contains("belt-000001", "MATCHED");
            assertThat(result.err()).doesNotContain("shapeline:", "Exception");
            assertThat(folder).isDirectoryNotContaining("glob:**/shapeline-demo*");
        }
    }

    @Test
    void aUsersOwnPartsRideTheConveyorWhateverTheirUnits() throws IOException {
        Shape inches = Samples.ELL.withMmPerUnit(25.4).withTeaching(Teaching.NONE.withTolerance(30.0));
        Path gallery = Files.write(
                folder.resolve("gallery.jsonl"),
                Stream.of(inches, Samples.WEDGE).map(ShapeJson::line).toList());
        Program.Result result = Program.run(folder, List.of("demo", "--exit", "--rate=100", "--gallery=" + gallery));
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).containsPattern("MATCHED +ell").containsPattern("MATCHED +wedge");
        assertThat(result.err()).containsPattern("50 parts: .* 0 in a wrong bin");
    }

    @Test
    @Slow
    void theFilmedBeltShowsItsPartsOnThePage() {
        try (Program demo = new Program(folder, List.of("demo", "--video", "--rate=40"))) {
            String page = demo.awaitReady();
            TestLine.eventually(() -> Http.get(page + "/page/state").body().contains("belt@"));

            Program.Result result = demo.terminate();
            assertThat(result.status()).isZero();
            assertThat(result.err()).doesNotContain("shapeline:", "Exception");
        }
    }

    @Test
    void aBusyPortIsNamed() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Program.Result result = Program.run(folder, List.of("demo", "--broker-port=" + busy.getLocalPort()));
            assertThat(result.status()).isOne();
            assertThat(result.err().lines()).last().asString().contains(":" + busy.getLocalPort(), "for the broker");
            assertThat(folder).isDirectoryNotContaining("glob:**/shapeline-demo*");
        }
    }
}
