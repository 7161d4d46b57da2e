package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Runs the guide's commands as they are typed, and holds the list of metrics to a running line. */
class ManualIT {
    private final Lifetime lifetime = new Lifetime();
    private @Nullable TestLine line;
    private boolean serving;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        lifetime.close();
    }

    static Stream<Page> guide() {
        return Stream.concat(Stream.of(Page.read(Path.of("README.md"))), Page.under("docs/guide").stream())
                .filter(page -> !page.script().isEmpty());
    }

    /** Each page has a folder with the examples and an empty line, which stands for its {@code serve}. */
    @ParameterizedTest
    @MethodSource("guide")
    void theCommandsOfAPageRunAsTyped(Page page) throws IOException {
        FileUtils.copyDirectory(
                Path.of("examples").toFile(),
                folder.resolve("examples").toFile(),
                file -> !file.getName().equals("target"));
        boolean watched = page.script().matches("(?s).*shapeline (alerts|unknowns).*");
        for (Script.Step step : Script.steps(page.script())) {
            assertThat(step.isShapeline())
                    .as("%s: '%s' belongs in a console block", page, step)
                    .isTrue();
            if (!List.of("serve", "demo").contains(step.arguments().get(0))) {
                Program.Result result = Commands.result(inFolder(), withLine(step.arguments(), watched));
                assertThat(result.status())
                        .as("%s: %s%n%s", page, step, result.err())
                        .isZero();
                if (step.output() != null) {
                    Files.writeString(folder.resolve(step.output()), result.out());
                }
            }
        }
    }

    /** A JVM cannot change its working directory, so paths are resolved as they are parsed. */
    private CommandLine inFolder() {
        return Main.commandLine().registerConverter(Path.class, folder::resolve);
    }

    private List<String> withLine(List<String> typed, boolean watched) {
        List<String> arguments = new ArrayList<>(typed);
        // This flag takes a name or a file, and so is not parsed as a path.
        int camera = arguments.indexOf("--camera") + 1;
        if (camera > 0 && Files.isRegularFile(folder.resolve(arguments.get(camera)))) {
            arguments.set(camera, folder.resolve(arguments.get(camera)).toString());
        }
        List<CommandLine> commands =
                inFolder().parseArgs(typed.toArray(String[]::new)).asCommandLineList();
        if (commands.get(commands.size() - 1).getCommandSpec().findOption("--bootstrap-servers") != null) {
            if (line == null) {
                line = lifetime.start(TestLine::new);
            }
            // Only these need a service, which takes seconds to start.
            if (!serving && List.of("send", "alerts", "unknowns").contains(typed.get(0))) {
                start(line.cluster().settings().with(Setting.WATCH_ENABLED, watched, "test"));
                serving = true;
            }
            return line.command(arguments.toArray());
        }
        return arguments;
    }

    private RunningLine start(Settings settings) {
        return RunningLine.start(
                lifetime,
                settings.with(Setting.HTTP_PORT, 0, "test")
                        .with(Setting.CONNECT_TIMEOUT_MS, TestLine.PATIENCE.toMillis(), "test"),
                MatchSettings.of(Profile.PARTS),
                null);
    }

    @Test
    void theReferenceListsExactlyTheMetrics() throws IOException {
        // A link has its meters whether or not its peer answers.
        ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        lifetime.start(() -> silent);
        RunningLine linked = start(TestLine.freshSettings()
                .with(Setting.MQTT_URL, "tcp://127.0.0.1:" + silent.getLocalPort(), "test")
                .with(Setting.MODBUS_PORT, 0, "test")
                .with(Setting.OPCUA_PORT, 0, "test")
                .with(Setting.OPCUA_FOLDER, folder, "test")
                .with(Setting.DECISIONS_ENABLED, true, "test"));
        Set<String> served =
                names("(?m)^# TYPE (shapeline_\\w+)", linked.service().metrics());
        // Beside each histogram, Micrometer serves its recent maximum.
        served.removeIf(name -> name.endsWith("_seconds_max"));
        // This one has a series only while an alert holds.
        served.add("shapeline_alert_active");

        assertThat(Page.read(Path.of("docs/reference/metrics.md")).rows("Series").stream()
                        .flatMap(row -> names("(shapeline_\\w+)", row.get(0)).stream()))
                .containsExactlyInAnyOrderElementsOf(served);
    }

    private static Set<String> names(String regex, String text) {
        return new TreeSet<>(Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(name -> name.group(1))
                .toList());
    }
}
