package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged service under kill -9. Each test counts inputs against answers. */
@Slow
class CrashIT {
    @TempDir
    Path folder;

    private Program serve(TestLine line, Object... flags) {
        List<String> command = line.command("serve", "--http-port", 0);
        Stream.of(flags).map(String::valueOf).forEach(command::add);
        return new Program(folder, command);
    }

    private static Program ready(Program program) {
        try {
            program.awaitReady();
            return program;
        } catch (RuntimeException e) {
            program.kill();
            throw e;
        }
    }

    @ParameterizedTest(name = "exactly.once={0}")
    @ValueSource(booleans = {false, true})
    void nothingIsLostWhenTheServiceIsKilledUnderLoad(boolean exactlyOnce) {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.EXACTLY_ONCE, exactlyOnce, "test"))) {
            line.teach(List.of(ELL, WEDGE));
            try (Program first = ready(serve(line));
                    Load load = new Load(line)) {
                load.awaitFreshAnswer();
                first.kill();
                Instant killed = Instant.now();
                try (Program second = serve(line)) {
                    load.awaitFreshAnswer();
                    System.out.println("exactly.once=" + exactlyOnce + ": answers again after "
                            + Duration.between(killed, Instant.now()).toMillis() + " ms");

                    List<MatchEvent> answers = load.finish();
                    assertThat(Set.copyOf(answers))
                            .as("a duplicate equals its original")
                            .hasSameSizeAs(load.sent());
                    assertThat(exactlyOnce ? answers : Set.copyOf(answers)).hasSameSizeAs(load.sent());
                    assertThat(second.terminate().status()).isZero();
                }
            }
        }
    }

    @Test
    void twoInstancesShareThePartitionsAndOneTakesOverWithTheSameAnswers() {
        try (TestLine line = new TestLine();
                Program doomed = serve(line, "--set", "kafka.num.stream.threads=1");
                Program survivor = serve(line, "--set", "kafka.num.stream.threads=1")) {
            List<String> pages = List.of(doomed.awaitReady(), survivor.awaitReady());
            line.teach(List.of(ELL, WEDGE));
            List<Shape> queries = Samples.queries("q", 40);
            try (Load load = new Load(line)) {
                await().atMost(TestLine.PATIENCE).until(() -> pages.stream().allMatch(CrashIT::hasMatched));
                List<Answer> shared =
                        line.ask(queries).stream().map(MatchEvent::answer).toList();
                doomed.kill();

                assertThat(line.ask(queries)).extracting(MatchEvent::answer).isEqualTo(shared);
                assertThat(Set.copyOf(load.finish())).hasSameSizeAs(load.sent());
            }
        }
    }

    private static boolean hasMatched(String page) {
        return !Http.get(page + "/metrics").body().contains("shapeline_answers_total{verdict=\"MATCHED\"} 0.0");
    }

    @Test
    void anEmbeddedLineKeepsTopicsSchemasAndRemovalsThroughAKill() throws IOException {
        int broker = Ports.requireFree("test", "127.0.0.1", 0);
        int registry = Ports.requireFree("test", "127.0.0.1", 0);
        Path state = folder.resolve("state");
        List<String> serve = List.of(
                "serve",
                "--embedded=" + folder.resolve("data"),
                "--http-port=0",
                "--broker-port=" + broker,
                "--registry-port=" + registry,
                "--set=warmup.ms=200",
                "--set=kafka.state.dir=" + state);
        Settings reach = Settings.defaults()
                .with(Setting.BOOTSTRAP_SERVERS, "127.0.0.1:" + broker, "test")
                .with(Setting.SCHEMA_REGISTRY_URL, "http://127.0.0.1:" + registry, "test");
        List<Shape> queries = Samples.queries("q", 10);
        List<MatchEvent> before;
        try (Program first = new Program(folder, serve)) {
            first.awaitReady();
            try (TestLine line = new TestLine(reach)) {
                line.teach(List.of(ELL, WEDGE));
                line.change(GalleryPlans.remove(List.of(WEDGE.id()), false));
                before = line.ask(queries);
            }
            assertThat(Program.run(folder, serve).err())
                    .contains("in use by another process")
                    .hasLineCount(1);
        }
        assertThat(before).extracting(event -> event.answer().label()).containsOnly("ell", null);

        for (boolean keepLocalState : new boolean[] {true, false}) {
            if (!keepLocalState) {
                Utils.delete(state.toFile());
            }
            try (Program again = new Program(folder, serve)) {
                again.awaitReady();
                try (TestLine line = new TestLine(reach)) {
                    assertThat(line.answers()).containsAll(before);
                    assertThat(line.ask(queries))
                            .extracting(MatchEvent::answer)
                            .isEqualTo(before.stream().map(MatchEvent::answer).toList());
                }
                assertThat(again.terminate().status()).isZero();
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedInTheLastLine() throws IOException {
        Path data = folder.resolve("full");
        try (Program program = new Program(
                folder,
                List.of(
                        "serve",
                        "--embedded",
                        data.toString(),
                        "--http-port=0",
                        "--broker-port=0",
                        "--registry-port=0",
                        "--set=warmup.ms=0",
                        "--set=embedded.kafka.replica.high.watermark.checkpoint.interval.ms=1000"))) {
            program.awaitReady();
            // Every write to this device fails as on a full disk.
            for (String file : List.of("write-probe", "replication-offset-checkpoint.tmp")) {
                await().ignoreException(FileAlreadyExistsException.class)
                        .until(() ->
                                Files.createSymbolicLink(data.resolve("kafka").resolve(file), Path.of("/dev/full"))
                                        != null);
            }

            Program.Result result = program.end();
            assertThat(result.status()).isOne();
            assertThat(result.err().lines())
                    .last()
                    .asString()
                    .contains("the embedded broker has failed", data.toString(), "No space left");
        }
    }
}
