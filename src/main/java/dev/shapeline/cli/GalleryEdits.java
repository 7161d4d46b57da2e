package dev.shapeline.cli;

import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Resizing;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.watch.WatchOutputs;
import dev.shapeline.line.watch.store.KafkaRecords;
import dev.shapeline.line.watch.unknown.GroupTeaching;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

    @Command(name = "add", description = "Teach shapes. One with the id of an entry of its label replaces that entry.")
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
            Plan lesson = files.isEmpty() ? null : input.gallery().lesson("add " + names, files);
            Plan install = model == null ? null : GalleryPlans.model(ModelOption.read(model), "add " + names);
            Plan plan = Stream.of(lesson, install)
                    .filter(Objects::nonNull)
                    .reduce(Plan::then)
                    .orElseThrow();
            publisher.publish(cluster -> plan, GalleryPublisher::taught);
        }

        private void teachGroup(String group) {
            TeachingOptions teaching = input.teaching();
            if (teaching.stated().label() == null || !files.isEmpty() || model != null) {
                throw new IllegalArgumentException("--unknown needs a --label, and takes no FILE or --model");
            }
            publisher.publish(
                    cluster -> {
                        try (KafkaRecords records = new KafkaRecords(cluster)) {
                            return input.gallery()
                                    .shown(new GroupTeaching(records, WatchOutputs.groupsOf(cluster, Messages::warn))
                                            .plan(
                                                    group,
                                                    teaching.stated(),
                                                    shape -> teaching.toFirstCorrected(
                                                            teaching.withPlaces(false, shape)),
                                                    force));
                        }
                    },
                    GalleryPublisher::taught);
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
            publisher.publish(
                    cluster -> GalleryPlans.remove(names, model),
                    review -> review.change().note().replaceFirst("remove", "removed") + " ("
                            + GalleryPublisher.entries(review.removed().size()) + ")");
        }
    }

    @Command(
            name = "resize",
            description = "Change how the size of entries counts: of those named, or else of all that it applies to.")
    static final class Resize implements Runnable {
        @Parameters(paramLabel = "ID_OR_LABEL")
        private List<String> names = new ArrayList<>();

        @Option(names = "--any-size", description = "Let them match at any size.")
        private boolean anySize;

        @Option(names = "--own-size", description = "Undo --any-size.")
        private boolean ownSize;

        @Option(
                names = "--mm-per-unit",
                paramLabel = "MM",
                converter = TeachingOptions.Positive.class,
                description = "Give this scale to those without one. Their limits become mm.")
        private @Nullable Double mmPerUnit;

        @Option(
                names = "--camera",
                paramLabel = "NAME",
                description =
                        "Correct those in pixels by this camera of the line, which has not moved since they were taught.")
        private @Nullable String camera;

        @Mixin
        private GalleryPublisher publisher;

        @Override
        public void run() {
            List<Plan> plans = Stream.of(
                            anySize ? Resizing.anySize(names, true) : null,
                            ownSize ? Resizing.anySize(names, false) : null,
                            mmPerUnit == null ? null : Resizing.scale(names, mmPerUnit),
                            camera == null ? null : Resizing.followCamera(names, camera))
                    .filter(Objects::nonNull)
                    .toList();
            if (plans.size() != 1) {
                throw new IllegalArgumentException("give one of --any-size, --own-size, --mm-per-unit and --camera");
            }
            publisher.publish(plans.get(0));
        }
    }

    @Command(name = "rollback", description = "Make the gallery what it was at a revision, as a new revision.")
    static final class RollBack implements Runnable {
        @Parameters(paramLabel = "REVISION", description = "One from the history, or 0 for the empty gallery.")
        private long revision;

        @Mixin
        private GalleryPublisher publisher;

        @Override
        public void run() {
            publisher.publish(cluster -> new Rollback(revision), review -> "the same as revision " + revision);
        }
    }
}
