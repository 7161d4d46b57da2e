package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.FoundParts;
import dev.shapeline.line.watch.PartSearch;
import dev.shapeline.line.watch.Watch;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.Washers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchIT {
    private static final Shape WASHER = Washers.drawing("washer", 10, 5);
    private static final Shape PLATE = Washers.plate("plate", 4);

    @TempDir
    Path folder;

    private final SplittableRandom random = new SplittableRandom(1);

    private List<Shape> parts(String name, int count, Shape drawing) {
        return IntStream.range(0, count)
                .mapToObj(n -> Washers.seen(drawing, name + n, random)
                        .withCapture(Capture.of(Map.of("trigger", name + "#" + n))))
                .toList();
    }

    private static long total(Watch watch) {
        return watch.view().totals().map(Totals::parts).orElse(0L);
    }

    private static List<JsonNode> rows(TestLine line, Object... command) throws IOException {
        List<String> words = line.command(command);
        words.addAll(List.of("--format", "jsonl"));
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(Commands.run(0, words))
                .readAll();
    }

    @Test
    @Slow
    void statisticsGroupsAndBaselinesSurviveAKillAndShowOnEveryInstance() throws IOException {
        Settings settings = TestLine.freshSettings()
                .with(Setting.WATCH_WINDOW_MS, 2_000, "test")
                .with(Setting.WATCH_SILENCE_MS, 0, "test");
        try (TestLine line = new TestLine(settings);
                Cluster other = new Cluster(settings.with(Setting.WATCH_LOCAL, false, "test"));
                Watch onlooker = new Watch(new SimpleMeterRegistry())) {
            List<String> serve = line.command("serve", "--http-port", 0);
            line.teach(List.of(WASHER));
            String group;
            try (Program first = new Program(folder, serve)) {
                line.send(parts("early", 4, PLATE));
                line.send(parts("good", 60, WASHER));
                first.awaitReady();
                onlooker.start(other);
                TestLine.eventually(() -> total(onlooker) == 64
                        && onlooker.view().groups().stream().anyMatch(one -> one.count() == 4));
                group = onlooker.view().groups().get(0).group();
                // Too few to learn a baseline from, and still on their way through the watch at the kill.
                line.ask(parts("last", 16, WASHER));
                TestLine.eventually(() -> onlooker.troubles().isEmpty());
                first.kill();
            }
            TestLine.eventually(() -> onlooker.troubles().toString().contains("no process runs it"));

            try (Program second = new Program(folder, serve)) {
                line.send(parts("late", 3, PLATE));
                line.send(parts("worn", 12, Washers.drawing("", 10, 4.9)));
                String page = second.awaitReady();
                TestLine.eventually(() -> onlooker.view().trend().stream()
                                        .flatMap(point -> point.verdicts().values().stream())
                                        .mapToLong(n -> n)
                                        .sum()
                                >= 95
                        && onlooker.view().groups().get(0).count() >= 7);
                assertThat(onlooker.view().totals().orElseThrow().verdicts())
                        .isEqualTo(Map.of("MATCHED", 88L, "UNKNOWN", 7L));
                assertThat(onlooker.view().windows().stream()
                                .mapToLong(window -> window.verdicts().getOrDefault("MATCHED", 0L))
                                .sum())
                        .isEqualTo(88);
                assertThat(rows(line, "unknowns", "--pictures", folder.resolve("groups.svg")))
                        .singleElement()
                        .satisfies(row -> {
                            assertThat(row.path("group").asText()).isEqualTo(group);
                            assertThat(row.path("ids")).hasSize(7);
                        });
                assertThat(folder.resolve("groups.svg")).content().contains(group);
                assertThat(rows(line, "alerts"))
                        .singleElement()
                        .satisfies(row -> assertThat(row.toString())
                                .contains("\"DRIFT\"", "\"id\":\"worn", "hole 1", "MORE_MATERIAL"));
                TestLine.eventually(() -> Http.get(page + "/metrics")
                        .body()
                        .contains("shapeline_alert_active{camera=\"\",kind=\"DRIFT\",label=\"washer\"} 1"));
                assertThat(Http.get(page + "/metrics").body())
                        .contains(
                                "shapeline_watch_up 1",
                                "shapeline_alerts_active{kind=\"SILENT\"} 0",
                                "shapeline_unknown_groups 1");

                assertThat(Commands.run(1, line.command("gallery", "add", "--unknown", group, "--label", "washer")))
                        .contains("does not fit washer", "--replace", "--add-sample");
                Commands.run(
                        0,
                        line.command("gallery", "add", "--unknown", group, "--label", "plate", "--pick-point", "0,0"));
                assertThat(line.ask(parts("known", 2, PLATE)))
                        .allMatch(event -> event.answer().verdict() == Verdict.MATCHED
                                && requireNonNull(event.answer().fit()).pickPoint() != null);
                TestLine.eventually(() -> onlooker.view().groups().isEmpty());
            }
        }
    }

    @Test
    void withoutItsSubjectsTheWatchHasATroubleAndStartsOnceTheyAreThere() {
        Settings settings = TestLine.freshSettings();
        try (TestLine line = new TestLine(settings);
                Cluster strict = new Cluster(settings.with(Setting.AUTO_REGISTER_SCHEMAS, false, "test"));
                Watch watch = new Watch(new SimpleMeterRegistry())) {
            line.serve();
            watch.start(strict);
            TestLine.eventually(() -> watch.troubles().getOrDefault("watch", "").contains("-statistics-value"));
            assertThat(line.ask(parts("p", 3, WASHER))).hasSize(3);

            Topics topics = strict.topics();
            line.writer(Codecs.STATISTICS, topics.statistics().name());
            line.writer(Codecs.TOTALS, topics.totals().name());
            line.writer(Codecs.ALERT, topics.alerts().name());
            line.writer(Codecs.UNKNOWN_GROUP, topics.unknowns().name());
            TestLine.eventually(() -> total(watch) == 3 && watch.troubles().isEmpty());
        }
    }

    @Test
    void aPastPartIsFoundOnceByIdOrTriggerWithTheEntryOfItsTime() throws IOException {
        try (TestLine line = new TestLine()) {
            line.serve();
            line.teach(List.of(PLATE));
            MatchEvent old = line.ask(parts("p", 12, PLATE)).get(1);
            line.write(new ProducerRecord<>(
                    line.topics().matches().name(),
                    line.writer(Codecs.MATCH, line.topics().matches().name()).write(old)));
            line.teach(List.of(Washers.plate("plate", 3)));
            line.ask(parts("p", 2, PLATE));

            FoundParts found = PartSearch.find(line.cluster(), "p1", 20, TestLine.PATIENCE);
            assertThat(found.complete()).isTrue();
            assertThat(found.parts())
                    .extracting(part -> part.event().answer().verdict())
                    .containsExactlyInAnyOrder(Verdict.OUT_OF_TOLERANCE, Verdict.MATCHED);
            assertThat(found.parts())
                    .allMatch(part -> part.contour() != null
                            && PLATE.equals(part.entry())
                                    == (part.event().answer().verdict() == Verdict.MATCHED));

            assertThat(rows(line, "find", "p#0", "--limit", 1, "--overlay", folder))
                    .singleElement()
                    .satisfies(row -> assertThat(row.path("verdict").asText()).isEqualTo("OUT_OF_TOLERANCE"));
            assertThat(folder.resolve("p0.svg")).content().contains("<svg");
            assertThat(Commands.run(1, line.command("find", "p"))).contains("no answer");
        }
    }
}
