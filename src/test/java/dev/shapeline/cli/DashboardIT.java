package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.web.Ports;
import dev.shapeline.support.PlainJson;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Installed;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The dashboard's queries, put to a real Prometheus that scrapes a running service. */
@Slow
class DashboardIT {
    private static final Pattern LEGEND_LABEL = Pattern.compile("\\{\\{(\\w+)}}");

    @TempDir
    Path folder;

    @Test
    void everyQueryGivesNumbersWithTheLabelsOfItsLegend() throws IOException {
        String program = Installed.program("prometheus");
        List<JsonNode> targets = PlainJson.MAPPER
                .readTree(Path.of("monitoring", "dashboard.json").toFile())
                .findParents("expr");
        assertThat(targets).isNotEmpty();
        // No PLC reads the results, so with a short deadline they soon count as turned away.
        try (TestLine line = new TestLine(TestLine.freshSettings()
                        .with(Setting.MODBUS_PORT, 0, "test")
                        .with(Setting.DEADLINE_MS, 500, "test"));
                Program service = new Program(folder, line.command("serve", "--http-port", 0))) {
            line.teach(List.of(Samples.ELL, Samples.WEDGE));
            String scraped = URI.create(service.awaitReady()).getAuthority();
            String address = "127.0.0.1:" + Ports.requireFree("Prometheus", "127.0.0.1", 0);
            Process prometheus = prometheus(program, address, scraped);
            try {
                await().atMost(TestLine.PATIENCE.multipliedBy(2))
                        .pollInterval(Duration.ofSeconds(1))
                        .ignoreExceptions()
                        .untilAsserted(() -> {
                            line.send(Samples.queries("q", 4));
                            for (JsonNode target : targets) {
                                assertDrawn(address, target);
                            }
                        });
            } finally {
                prometheus.destroyForcibly().onExit().join();
            }
        }
    }

    private Process prometheus(String program, String address, String scraped) throws IOException {
        Path config = Files.writeString(folder.resolve("prometheus.yml"), """
                scrape_configs:
                  - {job_name: shapeline, scrape_interval: 2s, static_configs: [{targets: ["%s"]}]}
                """.formatted(scraped));
        return new ProcessBuilder(
                        program,
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("series"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("prometheus.log").toFile())
                .start();
    }

    private static void assertDrawn(String prometheus, JsonNode target) throws IOException {
        String query = target.path("expr").asText().replace("$job", "shapeline").replace("$__rate_interval", "5m");
        JsonNode reply = PlainJson.MAPPER.readTree(
                Http.get("http://" + prometheus + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8))
                        .body());
        List<String> labels = LEGEND_LABEL
                .matcher(target.path("legendFormat").asText())
                .results()
                .map(label -> label.group(1))
                .toList();
        assertThat(reply.at("/data/result"))
                .as("%s gave %s", query, reply)
                .isNotEmpty()
                .allMatch(series -> labels.stream().allMatch(series.path("metric")::has))
                .allMatch(series -> Double.isFinite(series.at("/value/1").asDouble(Double.NaN)));
    }
}
