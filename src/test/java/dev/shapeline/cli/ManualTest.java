package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Holds the manual to itself and to the code. {@link ManualIT} has what needs a line. */
class ManualTest {
    private static final List<Page> PAGES = Page.all();

    /** The changelog also names what is gone. */
    private static final List<Page> CURRENT =
            PAGES.stream().filter(page -> !page.path().endsWith("CHANGELOG.md")).toList();

    @Test
    void everyLinkAnchorAndImageResolves() {
        assertThat(PAGES.stream().flatMap(page -> page.targets().stream())).hasSizeGreaterThan(100);
        assertThat(PAGES.stream()
                        .flatMap(page -> page.targets().stream()
                                .filter(target -> !resolves(page, target))
                                .map(target -> page + ": " + target)))
                .isEmpty();
    }

    private static boolean resolves(Page page, String target) {
        Path file = page.file(target);
        String[] parts = target.split("#", 2);
        return Files.exists(file)
                && (parts.length == 1 || Page.read(file).anchors().contains(parts[1]));
    }

    @Test
    void theIndexHasEveryPageAndEveryImageIsShown() {
        Page index = Page.read(Path.of("docs/README.md"));
        assertThat(index.targets().stream().map(index::file))
                .containsAll(Page.under("docs").stream()
                        .map(Page::path)
                        .filter(path -> !path.equals(index.path()))
                        .toList());
        assertThat(PAGES.stream().flatMap(page -> page.targets().stream().map(page::file)))
                .containsAll(Page.files("docs/images", 1).toList());
    }

    @Test
    void everyPageThatTheCodeNamesExists() throws IOException {
        Pattern named = Pattern.compile("(topology-)?docs/[\\w/-]+\\.md");
        List<Path> sources = Stream.of("src/main/java", "interop/src", "monitoring", "packaging")
                .flatMap(folder -> Page.files(folder, Integer.MAX_VALUE))
                .toList();
        for (Path source : sources) {
            named.matcher(Files.readString(source))
                    .results()
                    .map(MatchResult::group)
                    .forEach(page ->
                            assertThat(Path.of(page)).as("in %s", source).exists());
        }
    }

    @Test
    void everyCommandLineParses() {
        List<String> faults = new ArrayList<>();
        for (Page page : CURRENT) {
            page.blocks().forEach(block -> parse(page, block, true, faults));
            page.spans().forEach(span -> parse(page, span, false, faults));
        }
        assertThat(faults).isEmpty();
    }

    /** A sentence may name a command without the arguments that it needs. */
    private static void parse(Page page, String code, boolean whole, List<String> faults) {
        for (Script.Step step : Script.steps(code)) {
            if (step.isShapeline() && !step.arguments().isEmpty()) {
                try {
                    Main.commandLine().parseArgs(step.arguments().toArray(String[]::new));
                } catch (CommandLine.ParameterException e) {
                    if (whole || !(e instanceof CommandLine.MissingParameterException)) {
                        faults.add(page + ": " + step + ": " + e.getMessage());
                    }
                }
            }
        }
    }

    @Test
    void everyFlagThatASentenceNamesExists() {
        Set<String> flags = commands(Main.commandLine())
                .flatMap(command -> Stream.concat(
                        command.getCommandSpec().optionsMap().keySet().stream(),
                        command.getCommandSpec().negatedOptionsMap().keySet().stream()))
                .collect(Collectors.toSet());
        Set<String> names = Main.commandLine().getSubcommands().keySet();
        assertThat(CURRENT.stream()
                        .flatMap(page -> page.spans()
                                .filter(span -> span.startsWith("--") || names.contains(span.split(" ", 2)[0]))
                                .flatMap(span -> Stream.of(span.split("[ =]")))
                                .filter(word -> word.matches("--[a-z-]+") && !flags.contains(word))
                                .map(word -> page + ": " + word)))
                .isEmpty();
    }

    @Test
    void theReferenceListsExactlyTheCommands() {
        assertThat(Page.read(Path.of("docs/reference/commands.md")).rows("Command").stream()
                        .flatMap(row -> Page.spans(row.get(0)).stream()))
                .containsExactlyInAnyOrderElementsOf(commands(Main.commandLine())
                        .filter(command -> command.getSubcommands().isEmpty())
                        .map(command -> command.getCommandSpec().qualifiedName().substring("shapeline ".length()))
                        .toList());
    }

    private static Stream<CommandLine> commands(CommandLine parent) {
        return Stream.concat(
                Stream.of(parent), parent.getSubcommands().values().stream().flatMap(ManualTest::commands));
    }

    @Test
    void theReferenceListsExactlyTheSettingsWithTheirDefaults() {
        Stream<Map.Entry<String, String>> fixed =
                Settings.defaults().shown().stream().map(setting -> Map.entry(setting.name(), setting.value()));
        Stream<Map.Entry<String, String>> families = Stream.of(
                        Settings.KAFKA,
                        Settings.EMBEDDED_KAFKA,
                        Settings.MATCH,
                        Settings.REGISTRY_TLS,
                        Settings.MQTT_TLS)
                .map(prefix -> Map.entry(prefix + "*", ""));

        assertThat(Page.read(Path.of("docs/reference/settings.md")).rows("Setting").stream()
                        .flatMap(ManualTest::defaults))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(fixed, families).toList());
    }

    /** A row may have several settings, with one default for all, or one for each. */
    private static Stream<Map.Entry<String, String>> defaults(List<String> row) {
        List<String> names = Page.spans(row.get(0));
        List<String> values = Page.spans(row.get(1));
        return IntStream.range(0, names.size())
                .mapToObj(i -> Map.entry(names.get(i), values.isEmpty() ? "" : values.get(i % values.size())));
    }

    @Test
    void aScriptIsReadAsTheShellReadsIt() {
        assertThat(Script.steps("""
                        T=a/b   # a comment's words
                        ./shapeline send $T/c '$T|#' "x $T" \\
                          --wait > out.txt && ls
                        """))
                .containsExactly(
                        new Script.Step(List.of("./shapeline", "send", "a/b/c", "$T|#", "x a/b", "--wait"), "out.txt"),
                        new Script.Step(List.of("ls"), null));
    }
}
