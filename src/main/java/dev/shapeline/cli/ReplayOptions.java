package dev.shapeline.cli;

import dev.shapeline.core.match.Hindsight;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.input.CameraInput;
import dev.shapeline.line.client.History;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.study.replay.Archive;
import dev.shapeline.study.replay.CandidateGallery;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.Recorder;
import dev.shapeline.study.replay.Recording;
import dev.shapeline.study.replay.Replay;
import dev.shapeline.study.replay.ReplayCounts;
import dev.shapeline.study.replay.Replayed;
import dev.shapeline.study.replay.Run;
import dev.shapeline.study.replay.TopicArchive;
import dev.shapeline.support.OrderedPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of every command that replays a range or a recording. */
final class ReplayOptions {
    /** A command's own flags that bear on a replay. {@code gallery} is its --gallery, and may be empty. */
    record Flags(
            List<Path> gallery, MatchOptions matching, ModelOption model, InputOptions input, ThreadsOption threads) {}

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--recording", paramLabel = "FILE", description = "Read what 'replay --save' wrote, not Kafka.")
    private @Nullable Path recording;

    @Option(names = "--as-recorded", description = "Use the gallery and the settings that each contour met.")
    private boolean asRecorded;

    @Mixin
    private RangeOptions range = new RangeOptions();

    @Mixin
    private CandidateOptions candidate = new CandidateOptions();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private Set<String> labelsInUse = Set.of();
    private long contours;

    /** How many the range held, once {@link #map} has returned. */
    long contours() {
        return contours;
    }

    /** The labels that the line sorts without the change on trial. They are known by the first result of {@link #map}. */
    Set<String> labelsInUse() {
        return labelsInUse;
    }

    /** Whether any of these flags was given. */
    boolean isGiven() {
        return !given(new ReplayOptions()).isEmpty();
    }

    /** What is replayed, in a few words. */
    String source() {
        return recording == null ? "a replayed range" : recording.toString();
    }

    Cluster connect() {
        return cluster.connect();
    }

    /**
     * Replays, with progress and then the counts on standard error. {@code work} runs on the workers and must not return
     * null; {@code sink} gets its results in order on this thread.
     *
     * @param withAnswers whether {@link Replayed#recorded} is wanted
     * @return the gallery and the settings that decided, in words
     */
    <R> String map(Flags flags, boolean withAnswers, Function<Replayed, R> work, Consumer<R> sink) {
        return map(flags, withAnswers, work, sink, () -> {});
    }

    /** The same, with a call to {@code finish} after the last result and before the counts. */
    <R> String map(Flags flags, boolean withAnswers, Function<Replayed, R> work, Consumer<R> sink, Runnable finish) {
        if (asRecorded) {
            refuseChoices("--as-recorded takes the gallery and the settings from the record");
        }
        return read(archive -> {
            ReplayCounts counts = new ReplayCounts();
            String basis = "the galleries and settings as recorded";
            Replay replay;
            try (PhaseBars bars = new PhaseBars(command.name().equals("replay") && !isGiven("--out-topic"))) {
                Run run = new Run(flags.threads().count(), counts, bars);
                if (asRecorded) {
                    replay = Replay.asRecorded(archive, run, Messages::warn);
                } else {
                    History history = archive.history(counts);
                    Pipeline pipeline = pipeline(flags, archive, history);
                    basis = describe(pipeline);
                    CameraInput camera = flags.input().camera().chosen();
                    Hindsight tried = new Hindsight(pipeline, camera == null ? Set.of() : Set.of(camera.name()));
                    replay = Replay.against(tried, history, archive, run, withAnswers)
                            .preparing(camera == null ? shape -> shape : camera::tagged);
                }
                replay.map(work, sink);
            }
            contours = counts.get(ReplayCounts.Kind.CONTOURS);
            finish.run();
            System.err.println("Replayed with " + basis + "\n" + counts);
            replay.otherAlgorithms().ifPresent(Messages::warn);
            replay.requireNoFailure();
            return basis;
        });
    }

    /** Writes the range as a recording, and decides nothing. */
    void save(Path file, int threads) {
        refuseChoices("--save decides nothing", "--as-recorded", "--diff", "--out-topic");
        ReplayCounts counts = read(archive -> {
            try (PhaseBars bars = new PhaseBars(false)) {
                Run run = new Run(threads, new ReplayCounts(), bars);
                Recorder.save(archive, file, run);
                return run.counts();
            }
        });
        System.err.println("Saved " + file + "\n" + counts);
    }

    private <T> T read(Function<Archive, T> reader) {
        Range chosen = range.range();
        if (recording != null) {
            return reader.apply(new Recording(recording, chosen));
        }
        try (Cluster line = connect()) {
            return reader.apply(new TopicArchive(line, chosen));
        }
    }

    private Pipeline pipeline(Flags flags, Archive archive, History history) {
        MatchSettings settings =
                archive.matching(cluster.settings(), flags.matching().given());
        CandidateGallery gallery =
                candidate.gallery(flags.gallery(), flags.model().load(settings), flags.input());
        labelsInUse = gallery.labelsInUse(history);
        return OrderedPool.confine(flags.threads().count(), () -> gallery.pipeline(history, settings, Messages::warn));
    }

    private void refuseChoices(String why, String... others) {
        List<String> given = new ArrayList<>();
        Stream.of(new MatchOptions(), new ModelOption(), new CandidateOptions())
                .forEach(mixin -> given.addAll(given(mixin)));
        Stream.concat(Stream.of("--gallery", "--camera"), Stream.of(others))
                .filter(this::isGiven)
                .forEach(given::add);
        if (!given.isEmpty()) {
            throw new IllegalArgumentException(why + ": leave out " + String.join(", ", given));
        }
    }

    private List<String> given(Object mixin) {
        return CommandSpec.forAnnotatedObject(mixin).options().stream()
                .map(OptionSpec::longestName)
                .filter(this::isGiven)
                .toList();
    }

    private boolean isGiven(String flag) {
        return command.commandLine().getParseResult().hasMatchedOption(flag);
    }

    private static String describe(Pipeline pipeline) {
        return (pipeline.revision() == Pipeline.UNPUBLISHED ? "a candidate gallery" : "revision " + pipeline.revision())
                + " (" + pipeline.gallery().entries().size() + " entries), " + pipeline.settingsText();
    }
}
