package dev.shapeline.cli;

import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.client.GalleryWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.watch.WatchOutputs;
import dev.shapeline.line.watch.store.KafkaRecords;
import dev.shapeline.line.watch.unknown.GroupEntry;
import dev.shapeline.line.watch.unknown.GroupTeaching;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code gallery} commands that write. Each makes one change, which takes effect whole or not at all. */
final class GalleryEdits {
    private GalleryEdits() {}

    @Command(name = "add", description = "Teach shapes. One whose id is in the gallery replaces that entry.")
    static final class Add implements Runnable {
        @Parameters(paramLabel = "FILE", description = "A file, or a folder per label.")
        private List<Path> files = new ArrayList<>();

        @Option(names = "--model", paramLabel = "M", description = "Also install a model file that train wrote.")
        private @Nullable Path model;

        @Option(
                names = "--unknown",
                paramLabel = "GROUP",
                description = "Teach a group that 'unknowns' lists, as --label.")
        private @Nullable String unknown;

        @Option(names = "--force", description = "Teach the group although it could put parts in a wrong bin.")
        private boolean force;

        @Mixin
        private GalleryPublisher publisher;

        @Mixin
        private InputOptions input;

        @Override
        public void run() {
            if (unknown != null) {
                teachGroup(unknown);
                return;
            }
            if (force) {
                throw new IllegalArgumentException("--force goes only with --unknown");
            }
            if (files.isEmpty() && model == null) {
                throw new IllegalArgumentException("name a FILE to teach, an --unknown group, or a --model");
            }
            String names = Stream.concat(files.stream(), Stream.ofNullable(model))
                    .map(path -> String.valueOf(path.getFileName()))
                    .limit(10)
                    .collect(Collectors.joining(", "));
            publisher.teach(
                    files.isEmpty() ? List.of() : input.gallery().shapes(files),
                    model == null ? null : ModelFormat.toBytes(ModelOption.read(model)),
                    "add " + names);
        }

        private void teachGroup(String group) {
            TeachingOptions teaching = input.teaching();
            String label = teaching.label();
            if (label == null || !files.isEmpty() || model != null) {
                throw new IllegalArgumentException("--unknown needs a --label, and takes no FILE or --model");
            }
            GroupEntry taught;
            try (Cluster cluster = publisher.connect();
                    KafkaRecords records = new KafkaRecords(cluster)) {
                taught = new GroupTeaching(records, WatchOutputs.groupsOf(cluster, Messages::warn))
                        .entry(group, label, teaching::toOnly, force);
            }
            taught.warnings().forEach(Messages::warn);
            teaching.show(List.of(taught.entry()));
            publisher.teach(List.of(taught.entry()), null, "add the group " + group + " as " + label);
        }
    }

    @Command(name = "remove", description = "Forget every entry that has one of these ids or labels.")
    static final class Remove implements Runnable {
        @Parameters(paramLabel = "ID_OR_LABEL")
        private List<String> names = new ArrayList<>();

        @Option(names = "--model", description = "Remove the learned model.")
        private boolean model;

        @Mixin
        private GalleryPublisher publisher;

        @Override
        public void run() {
            if (names.isEmpty() && !model) {
                throw new IllegalArgumentException("name an ID_OR_LABEL to remove, or --model");
            }
            try (Cluster cluster = publisher.connect();
                    GalleryLog log = new GalleryLog(cluster)) {
                GalleryState now = log.latest();
                Set<String> ids = now.idsNamed(names);
                List<GalleryEvent.Step> steps = new ArrayList<>();
                ids.forEach(id -> steps.add(new GalleryEvent.Remove(id)));
                if (model) {
                    if (now.model() == null) {
                        throw new IllegalArgumentException("the gallery has no model, so nothing was removed");
                    }
                    steps.add(new GalleryEvent.SetModel(null));
                }
                String what = Stream.concat(names.stream(), model ? Stream.of("the model") : Stream.empty())
                        .collect(Collectors.joining(", "));
                GalleryPublisher.report(
                        new GalleryWriter(cluster).write(steps, publisher.note("remove " + what)),
                        "removed %s (%d of %d entries)"
                                .formatted(what, ids.size(), now.entries().size()));
            }
        }
    }

    @Command(name = "rollback", description = "Make the gallery what it was at a revision, as a new revision.")
    static final class Rollback implements Runnable {
        @Parameters(paramLabel = "REVISION", description = "One from the history, or 0 for the empty gallery.")
        private long revision;

        @Mixin
        private GalleryPublisher publisher;

        @Override
        public void run() {
            try (Cluster cluster = publisher.connect()) {
                GalleryPublisher.report(
                        new GalleryWriter(cluster).rollback(revision, publisher.note("rollback " + revision)),
                        "the same as revision " + revision);
            }
        }
    }
}
