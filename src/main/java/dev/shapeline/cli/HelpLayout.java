package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lays out every command's help: its own flags first, shared ones under headings, those for research last, and an example. */
final class HelpLayout {
    /** In the order shown. A flag is under the heading of the class that declares it. */
    private enum Heading {
        EVERYDAY(""),
        TEACHING("Teaching", TeachingOptions.class, MeasureOptions.class),
        READING("Reading files", ReadingOptions.class, PhotoOptions.class),
        REPLAYING("Stored contours", ReplayOptions.class, RangeOptions.class, CandidateOptions.class),
        WATCHING("Watching a folder", DropFolderOptions.class),
        GATES("Gates", GateOptions.class),
        LINE("Reaching a line", ClusterOptions.class),
        RESEARCH("Research", DescriptorOptions.class);

        private final String title;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<Class<?>> mixins;

        Heading(String title, Class<?>... mixins) {
            this.title = title;
            this.mixins = List.of(mixins);
        }

        static Heading of(OptionSpec flag) {
            return switch (flag.longestName()) {
                case "--profile", "--mm-per-unit" -> EVERYDAY;
                case "--descriptor-only", "--tangent-distance", "--retrieval" -> RESEARCH;
                default ->
                    Stream.of(values())
                            .filter(heading -> flag.userObject() instanceof Field field
                                    && heading.mixins.contains(field.getDeclaringClass()))
                            .findFirst()
                            .orElse(EVERYDAY);
            };
        }
    }

    private static final int MOST_EXAMPLES = 3;

    private HelpLayout() {}

    static CommandLine apply(CommandLine command) {
        command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
        command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpLayout::flags);
        command.getHelpSectionMap()
                .put(
                        UsageMessageSpec.SECTION_KEY_FOOTER,
                        help -> help.footer() + examples(help.commandSpec().qualifiedName()));
        command.getSubcommands().values().forEach(HelpLayout::apply);
        return command;
    }

    private static String flags(Help help) {
        Map<Heading, List<OptionSpec>> flags = help.commandSpec().options().stream()
                .filter(flag -> !flag.hidden())
                .sorted(Comparator.comparing(flag -> flag.usageHelp() || flag.versionHelp()))
                .collect(Collectors.groupingBy(Heading::of, TreeMap::new, Collectors.toList()));
        StringBuilder text = new StringBuilder();
        flags.forEach(
                (heading, listed) -> text.append(heading == Heading.EVERYDAY ? "" : "%n%s:%n".formatted(heading.title))
                        .append(help.optionListExcludingGroups(listed)));
        return text.toString();
    }

    /** The first lines of the resource that begin with this command. */
    private static String examples(String command) {
        try {
            List<String> lines = IOUtils.resourceToString("/dev/shapeline/cli/examples.txt", UTF_8)
                    .lines()
                    .filter(line -> (line + " ").startsWith(command + " "))
                    .limit(MOST_EXAMPLES)
                    .toList();
            return lines.isEmpty()
                    ? ""
                    : lines.stream()
                            .collect(Collectors.joining(
                                    "%n  ".formatted(), "%nExample:%n  ".formatted(), System.lineSeparator()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
