package dev.shapeline.cli;

import dev.shapeline.support.Progress;
import dev.shapeline.support.Release;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command line. A failure ends in one line on standard error and a non-zero status. */
@Command(
        name = "shapeline",
        description = "Sorts parts by silhouette.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            // On a line.
            DemoCommand.class,
            ServeCommand.class,
            GalleryCommand.class,
            CameraCommand.class,
            RecipeCommand.class,
            StationCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            SendCommand.class,
            DeadLettersCommand.class,
            WatchCommand.class,
            AlertsCommand.class,
            UnknownsCommand.class,
            FindCommand.class,
            ReportCommand.class,
            SettingsCommand.class,

            // On files.
            MatchCommand.class,
            TraceCommand.class,
            CalibrateCommand.class,

            // Before a change.
            ReplayCommand.class,
            EvaluateCommand.class,

            // Learning and pictures.
            TrainCommand.class,
            ExplainCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Progress.allow();
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return HelpLayout.apply(new CommandLine(new Main()))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr()
                            .println(Messages.line(Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                                    + Messages.remedy(failure)));
                    if (System.getenv("SHAPELINE_DEBUG") != null) {
                        failure.printStackTrace(command.getErr());
                    }
                    return 1;
                });
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"shapeline " + Release.VERSION};
        }
    }
}
