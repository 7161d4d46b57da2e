package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.FilmedBelt;
import dev.shapeline.study.simulate.TaughtBelt;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Run a broker, a registry and the service, and sort files or a simulated conveyor through them.",
        footer = "%nEvery port is a free one unless a flag fixes it. Nothing is kept afterwards.")
final class DemoCommand implements Runnable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final int PARTS_WITH_EXIT = 50;

    @Option(names = "--gallery", paramLabel = "G", description = "What to teach, instead of the conveyor's drawings.")
    private List<Path> gallery = new ArrayList<>();

    @Option(
            names = "--exit",
            description = "Stop after the last answer, or after " + PARTS_WITH_EXIT + " simulated parts.")
    private boolean exit;

    @Option(names = "--empty", description = "Teach and send nothing, to set a line up from its page.")
    private boolean empty;

    @Option(names = "--rate", paramLabel = "N", description = "Simulated parts a second (${DEFAULT-VALUE}).")
    private double rate = 5;

    @Option(names = "--video", description = "Run the conveyor under a free-running camera, and follow its parts.")
    private boolean video;

    @Parameters(paramLabel = "FILE", description = "The shapes to send. With none, a simulated conveyor runs.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private PortOptions ports;

    @Mixin
    private MatchOptions matching;

    @Mixin
    private ModelOption model;

    @Mixin
    private InputOptions input;

    @Mixin
    private OutputOptions output;

    @Override
    public void run() {
        if (!(rate > 0)) {
            throw new IllegalArgumentException("--rate must be above 0");
        }
        if (empty && (exit || video || !gallery.isEmpty() || !files.isEmpty())) {
            throw new IllegalArgumentException("--empty goes without --exit, --video, --gallery and FILE");
        }
        if (video && !(files.isEmpty() && gallery.isEmpty())) {
            throw new IllegalArgumentException(
                    "--video films the demo's own parts: to sort a video of yours, name it as FILE");
        }
        MatchSettings matchSettings = matching.settings();
        Model learned = model.load(matchSettings);
        if (!files.isEmpty()) {
            input.shapes().files(files);
        }
        Plan lesson = gallery.isEmpty()
                ? new Lesson("demo", empty ? List.of() : new Conveyor(1).gallery(), Stated.NOTHING)
                : input.gallery().lesson("demo", gallery);
        String token = exit ? "" : token();
        Settings settings = ports.over(Settings.defaults()
                .with(Setting.HTTP_TOKEN, token, "demo")
                .with(Setting.HTTP_PORT, 0, "demo")
                .with(Setting.EMBEDDED_BROKER_PORT, 0, "demo")
                .with(Setting.EMBEDDED_REGISTRY_PORT, 0, "demo")
                .with(Setting.WATCH_ENABLED, !exit, "demo")
                .with(Setting.WATCH_WINDOW_MS, 10_000, "demo")
                // No gate waits here, and files are sent all at once to a service that is not warmed up.
                .with(Setting.DEADLINE_MS, PATIENCE.toMillis(), "demo")
                .with(Setting.WARMUP_MS, 0, "demo"));
        try (Lifetime lifetime = new Lifetime()) {
            lifetime.unfinished(!files.isEmpty());
            System.err.println("Starting Kafka, a schema registry and the service...");
            RunningLine line = RunningLine.start(
                    lifetime,
                    settings,
                    matchSettings,
                    lifetime.start(() -> Scratch.create("demo")).folder());
            Change taught = GalleryClient.of(line.cluster())
                    .change(
                            learned == null ? lesson : lesson.then(GalleryPlans.model(learned, "")),
                            matchSettings,
                            false,
                            null,
                            note -> note)
                    .preview()
                    .review()
                    .change();
            taught.briefWarnings().forEach(Messages::warn);
            input.camera().install(line.cluster());
            input.traceLike(taught.taught());
            line.announce();
            if (!exit) {
                System.err.println("To change the line from its page, unlock it with the token " + token);
            }
            if (empty) {
                line.service().awaitEnd();
                return;
            }
            if (video) {
                FilmedRun belt = lifetime.start(() ->
                        new FilmedRun(new FilmedBelt(1, exit ? PARTS_WITH_EXIT : Long.MAX_VALUE), output.printer()));
                belt.run(lifetime.start(() -> new Conversation(line.cluster(), PATIENCE, belt)), rate);
            } else if (files.isEmpty()) {
                ConveyorRun belt = lifetime.start(() -> new ConveyorRun(
                        gallery.isEmpty() ? new Conveyor(1)::next : new TaughtBelt(taught.taught()), output.printer()));
                belt.run(
                        lifetime.start(() -> new Conversation(line.cluster(), PATIENCE, belt)),
                        rate,
                        exit ? PARTS_WITH_EXIT : Long.MAX_VALUE);
            } else {
                PrintedOutcomes outcomes = new PrintedOutcomes(output.printer());
                outcomes.converse(
                        lifetime.start(() -> new Conversation(line.cluster(), PATIENCE, outcomes)), input, files);
            }
            lifetime.unfinished(false);
            if (!exit) {
                System.err.println("All are answered. The line stays up at " + line.page() + " until Ctrl-C.");
                line.service().awaitEnd();
            }
        }
    }

    /** New for each run, since any program on this machine can reach the page. */
    private static String token() {
        return HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    }
}
