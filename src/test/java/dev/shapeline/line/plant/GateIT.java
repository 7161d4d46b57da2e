package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.cli.Commands;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.line.event.Given;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each part was really given, and all that counts it. */
class GateIT {
    @TempDir
    Path folder;

    private static List<String> awaitGiven(TestLine line, int count) {
        eventually(() -> line.given().stream().map(Given::key).distinct().count() >= count);
        return line.given().stream()
                .map(part -> part.id() + " " + part.bin() + " " + part.reason() + " " + part.link())
                .toList();
    }

    private static long counted(TestPlant plant, String labels) {
        return Pattern.compile("(?m)^shapeline_parts_total\\{" + labels + "} (\\d+)")
                .matcher(plant.service.metrics())
                .results()
                .mapToLong(series -> Long.parseLong(series.group(1)))
                .sum();
    }

    private static Shape old(Shape drawing, int trigger) {
        Shape part = Parts.shape(drawing, trigger);
        return part.withCapture(part.capture().at(Instant.now().minus(Duration.ofHours(1))));
    }

    @Test
    void eachPartIsRecordedWithItsReasonAndARunOfThemIsATrouble() throws IOException {
        try (TestLine line = Parts.line(Map.of("http.token", Parts.TOKEN));
                TestPlant plant = new TestPlant(line.cluster())) {
            String url = plant.url() + "/parts";
            Parts.post(url, Parts.json(ELL, 1));
            Parts.post(url + "?capturedAt=2020-01-01T00:00:00Z", Parts.json(ELL, 2));
            Parts.post(url + "?id=t3", "{\"points\": []}");
            line.ask(List.of(Parts.shape(WEDGE, 4)));
            line.change(RecipePlans.use("tuesday", null));
            Parts.post(url, Parts.json(ELL, 5));
            line.change(RecipePlans.set("tuesday", new Recipe(Map.of("ell", 0, "wedge", 5), 2)));
            Parts.post(url, Parts.json(ELL, 6));
            line.change(RecipePlans.use(null, null));
            Parts.post(url, Parts.json(ELL, 7));

            assertThat(awaitGiven(line, 7))
                    .containsExactlyInAnyOrder(
                            "t1 3 NONE http",
                            "t2 0 LATE http",
                            "t3 0 REJECTED http",
                            "t4 7 NONE null",
                            "t5 0 NOT_IN_RECIPE http",
                            "t6 0 RECIPE http",
                            "t7 0 NO_RECIPE http");
            eventually(() -> counted(plant, ".*") == 7);
            assertThat(counted(plant, "bin=\"0\".*")).isEqualTo(5);
            assertThat(plant.plant.gate().totals().withheld()).isEqualTo(3);
            assertThat(Commands.run(0, line.command("find", "2"))).contains("0 (late)");
            assertThat(Commands.run(0, line.command("find", "t2", "--format=jsonl")))
                    .contains("\"bin\":0", "\"decidedBin\":3", "\"binReason\":\"LATE\"");
            Path csv = folder.resolve("shift.csv");
            Commands.run(0, line.command("report", "--csv", csv));
            assertThat(Files.readAllLines(csv).stream()
                            .filter(row -> row.startsWith("bin,"))
                            .map(row -> row.replaceAll(",+", " ").strip()))
                    .containsExactlyInAnyOrder(
                            "bin monday 3 1",
                            "bin monday 7 1",
                            "bin LATE monday 0 1",
                            "bin REJECTED monday 0 1",
                            "bin NOT_IN_RECIPE tuesday 0 1",
                            "bin RECIPE tuesday 0 1",
                            "bin NO_RECIPE 0 1");

            line.change(RecipePlans.use("monday", null));
            line.ask(IntStream.range(10, 15).mapToObj(n -> old(ELL, n)).toList());
            eventually(() -> counted(plant, ".*LATE.*") == 6);
            assertThat(plant.plant.troubles().get("gate")).contains("late", "--set deadline.ms=");
            line.ask(IntStream.range(20, 25).mapToObj(n -> Parts.shape(ELL, n)).toList());
            eventually(() -> plant.plant.troubles().isEmpty());
        }
    }

    @Slow
    @Test
    void aPartThatWaitsInASocketWhileTheServiceStandsStillIsAsOldAsThat() throws IOException {
        try (TestLine line = Parts.line(Map.of());
                Program service = new Program(
                        folder, line.command("serve", "--http-port=0", "--set", "http.token=" + Parts.TOKEN))) {
            String url = service.awaitReady();
            Parts.answers(Parts.post(url + "/parts", Parts.json(ELL, 1)));
            service.signal("STOP");
            Instant stopped = Instant.now();
            var reply = Parts.start(
                    url + "/parts",
                    Parts.TOKEN,
                    "application/json",
                    Parts.json(ELL, 2).getBytes(UTF_8));
            eventually(() -> Instant.now().isAfter(stopped.plusSeconds(3)));
            service.signal("CONT");

            Instant seen = Instant.parse(
                    Parts.answers(reply.join()).at("/0/capturedAt").asText());
            assertThat(seen).isBefore(stopped.plusSeconds(2));
        }
    }

    @Test
    void twoInstancesCountAPartOnceAsThePlcTookIt() {
        Mbpoll plc = new Mbpoll();
        try (TestLine line = Parts.line(Map.of("modbus.port", String.valueOf(plc.port)));
                TestLine other = new TestLine(line.cluster().settings().with(Map.of("modbus.port", "0"), "test"));
                TestPlant standby = new TestPlant(other.cluster())) {
            try (TestPlant read = new TestPlant(line.cluster())) {
                line.ask(List.of(Parts.shape(ELL, 1)));
                assertThat(plc.take()[Mbpoll.BIN]).isEqualTo(3);
                line.ask(List.of(Parts.shape(WEDGE, 2)));
                eventually(() ->
                        read.service.metrics().contains("shapeline_modbus_waiting 1") && counted(read, ".*") == 1);
            }

            assertThat(awaitGiven(line, 2)).containsExactly("t1 3 NONE modbus", "t2 0 UNREAD modbus");
            eventually(() -> standby.plant.gate().totals().bins().equals(Map.of("3", 1L, "0", 1L)));
            assertThat(counted(standby, ".*")).isZero();

            line.change(RecipePlans.use(null, null));
            eventually(() -> standby.plant.troubles().getOrDefault("gate", "").contains("no recipe is in use"));
        }
    }
}
