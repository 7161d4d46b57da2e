package dev.shapeline.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Installed;
import dev.shapeline.testing.Mosquitto;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class AlertRulesIT {
    private static final Path RULES = Path.of("monitoring", "alerts.yml");
    private static final Path RULE_TESTS = Path.of("monitoring", "alerts-test.yml");

    private static final Pattern SERIES = Pattern.compile("(shapeline_\\w+)(?:\\{([^}]*)})?");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"([^\"]*)\"");

    /** What Prometheus adds to a series. */
    private static final Set<String> OF_THE_SCRAPE = Set.of("job", "instance");

    /** Labels whose values depend on the parts. The kinds of alert are checked against the series that lists them all. */
    private static final Set<String> OF_THE_PARTS = Set.of("label", "camera", "kind");

    private record Series(String name, Map<String, String> labels) {
        /** With the values that depend on the parts left empty. */
        Series form() {
            Map<String, String> form = new TreeMap<>(labels);
            form.keySet().removeAll(OF_THE_SCRAPE);
            form.replaceAll((label, value) -> OF_THE_PARTS.contains(label) ? "" : value);
            return new Series(name, form);
        }
    }

    @TempDir
    Path folder;

    @Test
    void everyRuleFiresWhenItShouldAndNotBefore() throws IOException {
        String promtool = Installed.program("promtool");

        assertThat(Installed.ok(promtool, "check", "rules", RULES.toString())).contains("SUCCESS");
        assertThat(Installed.ok(promtool, "test", "rules", RULE_TESTS.toString()))
                .contains("SUCCESS");
        assertThat(found(RULE_TESTS, "- alertname: (\\w+)")).isNotEmpty().isEqualTo(found(RULES, "- alert: (\\w+)"));
    }

    @Test
    void theRulesAndTheirTestsNameOnlySeriesThatTheServiceExports() throws IOException {
        try (Mosquitto broker = new Mosquitto(folder).start();
                TestLine line = new TestLine(TestLine.freshSettings()
                        .with(Setting.MQTT_URL, broker.url(), "test")
                        .with(Setting.MODBUS_PORT, Ports.requireFree("Modbus", "127.0.0.1", 0), "test")
                        .with(Setting.OPCUA_PORT, 0, "test")
                        .with(Setting.WATCH_SILENCE_MS, 1_000, "test"));
                Program service = new Program(folder, line.command("serve", "--http-port", 0))) {
            line.teach(List.of(Samples.ELL, Samples.WEDGE));
            line.send(Samples.queries("q", 40));
            String metrics =
                    URI.create(service.awaitReady()).resolve("/metrics").toString();
            TestLine.eventually(() -> Http.get(metrics).body().contains("shapeline_alert_active{"));

            List<Series> exported = series(Http.get(metrics).body().replaceAll("(?m)^#.*", ""));
            List<Series> tested = series(Files.readString(RULE_TESTS));

            assertThat(exported.stream().map(Series::form))
                    .containsAll(tested.stream().map(Series::form).toList());
            assertThat(tested.stream().map(Series::name)).containsAll(found(RULES, "(shapeline_\\w+)"));
            assertThat(exported.stream().map(one -> one.labels.get("kind")))
                    .containsAll(found(RULES, "kind=\"(\\w+)\""));
        }
    }

    private static List<Series> series(String text) {
        return SERIES.matcher(text)
                .results()
                .map(one -> new Series(
                        one.group(1),
                        LABEL.matcher(requireNonNullElse(one.group(2), ""))
                                .results()
                                .collect(Collectors.toMap(label -> label.group(1), label -> label.group(2)))))
                .toList();
    }

    private static List<String> found(Path file, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file))
                .results()
                .map(one -> one.group(1))
                .toList();
    }
}
