package dev.shapeline.cli;

import dev.shapeline.support.Progress;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. A failure ends in one line on standard error and a non-zero status. */
@Command(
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
public final class Main extends Root {
    private Main() {}

    public static void main(String[] arguments) {
        Progress.allow();
        System.exit(commandLineFor(arguments).execute(arguments));
    }

    static CommandLine commandLine() {
        return configured(new CommandLine(new Main()));
    }

    /** With only the command that is called, if one is. Reading the flags of all takes longer than many a command runs. */
    static CommandLine commandLineFor(String... arguments) {
        for (Class<?> command : Main.class.getAnnotation(Command.class).subcommands()) {
            if (arguments.length > 0
                    && command.getAnnotation(Command.class).name().equals(arguments[0])) {
                return configured(new CommandLine(new Root()).addSubcommand(command));
            }
        }
        return commandLine();
    }

    private static CommandLine configured(CommandLine program) {
        return HelpLayout.apply(program)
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
}
