package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class RootTest {
    @Test
    void aCommandThatIsLoadedAloneHasTheSameFlagsAndHelp() {
        Main.commandLine().getSubcommands().forEach((name, amongAll) -> {
            CommandLine alone = Main.commandLineFor(name, "--help");
            assertThat(alone.getSubcommands()).containsOnlyKeys(name);
            assertThat(helps(alone.getSubcommands().values().iterator().next())).isEqualTo(helps(amongAll));
        });
    }

    @Test
    void anyOtherStartKnowsAllCommands() {
        List<String> all = List.copyOf(Main.commandLine().getSubcommands().keySet());
        assertThat(Main.commandLineFor().getSubcommands()).containsOnlyKeys(all);
        assertThat(Main.commandLineFor("mtach").getSubcommands()).containsOnlyKeys(all);
        assertThat(Main.commandLineFor("--help", "match").getSubcommands()).containsOnlyKeys(all);
    }

    private static List<String> helps(CommandLine command) {
        return Stream.concat(
                        Stream.of(
                                command.getUsageMessage(),
                                String.join("", command.getCommandSpec().version())),
                        command.getSubcommands().values().stream().flatMap(inner -> helps(inner).stream()))
                .toList();
    }
}
