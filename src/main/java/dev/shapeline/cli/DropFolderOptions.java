package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;

import dev.shapeline.input.DropFolder;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.Outcomes;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.plant.folder.FolderLink;
import dev.shapeline.line.plant.folder.FolderWarmUp;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.support.TerminalText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code send} for a camera that drops files, and the watching itself. */
final class DropFolderOptions {
    private static final String LEDGER = ".shapeline-sent";

    @Option(
            names = "--watch",
            paramLabel = "DIR",
            description = "Send every file that is or appears in DIR, once, until Ctrl-C.")
    private @Nullable Path folder;

    @Option(
            names = "--trigger",
            paramLabel = "REGEX",
            description = "Finds a file's trigger in its name: the first group.")
    private @Nullable Pattern trigger;

    @Option(
            names = "--settle",
            paramLabel = "MS",
            description = "How long a file must stay as it is before it is read (${DEFAULT-VALUE}).")
    private int settle = 200;

    @Option(
            names = "--ledger",
            paramLabel = "FILE",
            description = "Where to note what has been sent (DIR/" + LEDGER + ").")
    private @Nullable Path ledger;

    /** The folder, if one is to be watched. */
    Optional<DropFolder> folder(ShapeInput input) {
        if (settle < 0) {
            throw new IllegalArgumentException("--settle cannot be negative");
        }
        if (folder == null && (trigger != null || ledger != null)) {
            throw new IllegalArgumentException("--trigger and --ledger need --watch");
        }
        return Optional.ofNullable(folder).map(path -> new DropFolder(path, input, Duration.ofMillis(settle)));
    }

    /** Runs until a signal. With a printer, it prints each file's answers as they come. */
    void watch(Cluster cluster, DropFolder drops, @Nullable AnswerPrinter printer, Duration patience) {
        Path notes = ledger == null ? requireNonNull(folder).resolve(LEDGER) : ledger;
        try (Lifetime lifetime = new Lifetime()) {
            LineClient line = lifetime.start(() -> new LineClient(cluster));
            Outcomes outcomes = printer == null ? null : line.outcomes();
            warmUp(line);
            FolderLink link =
                    lifetime.start(() -> new FolderLink(line, drops, notes, trigger, new FolderLink.Listener() {
                        @Override
                        public void sending(Path file, Sender.Sending sending, List<Integer> indexes) {
                            if (outcomes != null && printer != null) {
                                var unused = outcomes.expect(sending, indexes, patience)
                                        .whenComplete((all, fault) -> print(file, all, printer));
                            }
                        }

                        @Override
                        public void warn(String message) {
                            Messages.warn(message);
                        }
                    }));

            System.err.println("Watching " + TerminalText.line(String.valueOf(folder)));
            link.awaitEnd();
        }
    }

    private static void warmUp(LineClient line) {
        if (!line.cluster().settings().millis(Setting.WARMUP_MS).isZero()) {
            // A missing topic ends the command, and is no fault of the warm-up.
            line.sender();
            try {
                FolderWarmUp.run(line);
            } catch (RuntimeException | LinkageError e) {
                Messages.warn("the warm-up was cut short: " + e);
            }
        }
    }

    private static synchronized void print(Path file, @Nullable List<Outcome> outcomes, AnswerPrinter printer) {
        if (outcomes == null) {
            Messages.warn(file + ": no answer in time: is the service running?");
            return;
        }
        for (Outcome outcome : outcomes) {
            MatchEvent event = outcome.event();
            if (event == null) {
                Messages.warn(file + ": a dead letter: " + outcome.decision(0).reason());
            } else {
                printer.print(event.answer(), event.extras());
            }
        }
        printer.flush();
    }
}
