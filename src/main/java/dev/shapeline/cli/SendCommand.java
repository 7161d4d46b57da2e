package dev.shapeline.cli;

import dev.shapeline.input.DropFolder;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "send", description = "Publish shapes to a line as contours.")
final class SendCommand implements Runnable {
    /** How soon a camera's frames are traced as a new lesson has chosen. */
    private static final Duration RETRACED = Duration.ofSeconds(2);

    @Option(names = "--wait", description = "Print their answers, in the order sent.")
    private boolean wait;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The longest wait for the next answer (${DEFAULT-VALUE}).")
    private int timeout = 60;

    @Parameters(paramLabel = "FILE", description = "The shapes, videos or cameras to send.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private DropFolderOptions watching;

    @Mixin
    private ClusterOptions line;

    @Mixin
    private InputOptions input;

    @Mixin
    private OutputOptions output;

    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        if (timeout < 1) {
            throw new IllegalArgumentException("--timeout must be at least 1");
        }
        Optional<DropFolder> drops = watching.folder(input.shapes());
        if (drops.isPresent() != files.isEmpty()) {
            throw new ParameterException(command.commandLine(), "Give either FILE... or --watch DIR");
        }
        ShapeFiles found = input.shapes().files(files);
        try (Cluster cluster = line.connect()) {
            input.camera().install(cluster);
            if (found.hasLive()) {
                input.traceLike(cluster, RETRACED);
            } else if (found.mayHavePictures()) {
                input.traceLike(GalleryClient.of(cluster).latest().entries());
            }
            if (drops.isPresent()) {
                input.traceLike(cluster);
                watching.watch(cluster, drops.get(), wait ? output.printer() : null, Duration.ofSeconds(timeout));
            } else if (wait) {
                PrintedOutcomes outcomes = new PrintedOutcomes(output.printer());
                try (Conversation conversation = new Conversation(cluster, Duration.ofSeconds(timeout), outcomes)) {
                    outcomes.converse(conversation, input, files);
                }
            } else if (found.hasLive()) {
                // Only the answers show when the line falls behind.
                try (Conversation conversation =
                        new Conversation(cluster, Duration.ofSeconds(timeout), outcome -> {})) {
                    input.shapes().each(files, conversation::send);
                    conversation.finish();
                }
            } else {
                sendOnly(cluster);
            }
        }
    }

    private void sendOnly(Cluster cluster) {
        AtomicLong sent = new AtomicLong();
        try (Sender sender = new Sender(cluster)) {
            Sender.Sending sending = sender.begin();
            input.shapes().each(files, shape -> sending.send(Contour.of(shape, 0), sent.getAndIncrement()));
            sending.flush();
        }
        System.err.println("Sent " + sent + " to " + cluster.topics().contours());
    }
}
