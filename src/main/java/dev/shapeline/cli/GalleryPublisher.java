package dev.shapeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Replacements;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.client.GalleryWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.support.TerminalText;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that changes a line's gallery, and the publishing itself. */
final class GalleryPublisher {
    @Mixin
    private ClusterOptions line = new ClusterOptions();

    @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the gallery's history.")
    private @Nullable String note;

    /** Installs a model file's bytes on the line. {@code what} is the history's note, unless the user gave one. */
    void publishModel(byte[] model, String what) {
        teach(List.of(), model, what);
    }

    /** Adds entries, and a model if there is one, as one change. */
    void teach(List<Shape> entries, byte @Nullable [] model, String what) {
        try (Cluster cluster = connect()) {
            Set<String> topics = Cluster.get(cluster.admin().listTopics().names(), "cannot list topics");
            List<Shape> before = List.of();
            if (!entries.isEmpty() && topics.contains(cluster.topics().gallery())) {
                try (GalleryLog log = new GalleryLog(cluster)) {
                    before = log.latest().entries();
                }
            }
            long revision = new GalleryWriter(cluster).teach(entries, model, note(what));
            String taught = entries.size() + (entries.size() == 1 ? " entry" : " entries");
            report(
                    revision,
                    "taught " + (model == null ? taught : entries.isEmpty() ? "a model" : taught + " and a model"));
            Replacements replaced = Replacements.of(before, entries);
            replaced.ofSameLabel().ifPresent(line -> System.err.println(TerminalText.line(line)));
            replaced.ofOtherLabels().forEach(Messages::warn);
            if (!topics.contains(cluster.topics().matches())) {
                Messages.warn("no service has ever run on the line \""
                        + cluster.topics().prefix() + "\": start one, or check --topic-prefix");
            }
        }
    }

    Cluster connect() {
        return line.connect();
    }

    String note(String otherwise) {
        return requireNonNullElse(note, otherwise);
    }

    static void report(long revision, String what) {
        System.out.println("Revision " + revision + ": " + TerminalText.line(what));
    }
}
