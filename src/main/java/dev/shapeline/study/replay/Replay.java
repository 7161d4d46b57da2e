package dev.shapeline.study.replay;

import dev.shapeline.core.gallery.CameraHistory;
import dev.shapeline.core.gallery.RecipeHistory;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.Hindsight;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.History;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decides an archive's contours again, by the code that the service runs. Each contour is either replayed or counted
 * under the reason why not. Memory does not grow with their number.
 */
public final class Replay {
    /** About what a result holds while it waits for its turn, however small its contour. */
    private static final long RESULT_BYTES = 4 << 10;

    private final Archive archive;
    private final Run run;
    private final Deciders pipelines;
    private final RecipeHistory pastRecipes;
    private final boolean readsAnswers;
    private final boolean withAnswers;
    private final boolean asRecorded;
    private final EventReader<Contour> contours;
    private final EventReader<MatchEvent> answers;
    private final AtomicReference<String> firstFailure = new AtomicReference<>();
    private final Set<Integer> otherAlgorithms = new ConcurrentSkipListSet<>();

    private UnaryOperator<Shape> prepare = UnaryOperator.identity();

    /** Chooses what decides a contour that arrived at a time, unless it is to be left out. */
    private interface Deciders {
        Optional<Pipeline> of(Shape shape, long minRevision, long time, @Nullable MatchEvent recorded);
    }

    private Replay(
            Archive archive,
            Run run,
            Deciders pipelines,
            RecipeHistory pastRecipes,
            boolean readsAnswers,
            boolean withAnswers,
            boolean asRecorded) {
        this.archive = archive;
        this.run = run;
        this.pipelines = pipelines;
        this.pastRecipes = pastRecipes;
        this.readsAnswers = readsAnswers;
        this.withAnswers = withAnswers;
        this.asRecorded = asRecorded;
        contours = new EventReader<>(Codecs.CONTOUR, archive.registry());
        answers = new EventReader<>(Codecs.MATCH, archive.registry());
    }

    /**
     * With the revision and the settings that each contour's recorded answer names. One without an answer is left out.
     *
     * @param warnings gets a sentence for each entry or model that cannot be used
     */
    public static Replay asRecorded(Archive archive, Run run, Consumer<String> warnings) {
        History log = archive.history(run.counts());
        PastPipelines past = new PastPipelines(log, warnings);
        return new Replay(
                archive,
                run,
                (shape, minRevision, time, recorded) ->
                        Optional.ofNullable(recorded).map(past::of),
                log.recipes(),
                true,
                true,
                true);
    }

    /**
     * With one gallery for all, and if {@code withAnswers}, beside the recorded answers. A contour's calibration, and which recipe is in
     * use, are those that its answer was given with, or else those that the line had when it arrived.
     */
    public static Replay against(Hindsight gallery, History log, Archive archive, Run run, boolean withAnswers) {
        CameraHistory cameras = log.cameras();
        RecipeHistory recipes = log.recipes();
        Deciders deciders = (shape, minRevision, time, recorded) -> {
            long revision = recorded != null ? recorded.galleryRevision() : cameras.revisionFor(time, minRevision);
            return Optional.of(
                    gallery.during(recorded != null ? recipes.at(revision) : recipes.metAt(time, minRevision))
                            .pipelineFor(new PastPart(shape, cameras.calibration(shape.camera(), revision))));
        };
        return new Replay(archive, run, deciders, recipes, withAnswers || cameras.varies(), withAnswers, false);
    }

    /** Has each contour changed before it is decided, as to name a camera that is on trial. Call it before {@link #map}. */
    public Replay preparing(UnaryOperator<Shape> change) {
        prepare = change;
        return this;
    }

    /** Decodes, decides and runs {@code work} on the run's threads. {@code sink} gets the results in order, on this. */
    public <R> void map(Function<Replayed, R> work, Consumer<R> sink) {
        Repeats repeats = new Repeats();
        try (Batches<R> batches = new Batches<>(run.threads(), sink)) {
            archive.contours(readsAnswers, run, (record, answer) -> {
                count(Kind.CONTOURS);
                byte[] value = record.value();
                if (value != null && repeats.isRepeat(value)) {
                    count(Kind.REPEATED);
                }
                batches.submit(
                        () -> decide(record, answer).map(work),
                        RESULT_BYTES + (value == null ? 0 : value.length) + (answer == null ? 0 : answer.length));
            });
        }
    }

    /** Says which other versions of the algorithm gave records that were replayed as recorded, if any did. */
    public Optional<String> otherAlgorithms() {
        return otherAlgorithms.isEmpty()
                ? Optional.empty()
                : Optional.of("answers were recorded by version "
                        + otherAlgorithms.stream().map(String::valueOf).collect(Collectors.joining(" and "))
                        + " of the algorithm, and this is version " + Answer.ALGORITHM
                        + ": only their verdicts and labels are compared, and those may change");
    }

    /** Throws if the pipeline has failed on a contour. Such a fault does not stop {@link #map}. */
    public void requireNoFailure() {
        String failure = firstFailure.get();
        if (failure != null) {
            throw new IllegalStateException(run.counts().get(Kind.FAILED) + " got no answer, such as " + failure);
        }
    }

    private Optional<Replayed> decide(ConsumerRecord<byte[], byte[]> record, byte @Nullable [] answer) {
        Contour contour;
        try {
            contour = contours.read(record.value());
        } catch (UndecodableException e) {
            count(Kind.UNDECODABLE);
            return Optional.empty();
        }
        MatchEvent recorded = readsAnswers ? recorded(answer, contour) : null;
        if (withAnswers && recorded == null) {
            count(Kind.UNANSWERED);
        }
        return decide(record, contour, recorded);
    }

    private Optional<Replayed> decide(
            ConsumerRecord<byte[], byte[]> record, Contour contour, @Nullable MatchEvent recorded) {
        Source source = new Source(record.topic(), record.partition(), record.offset());
        Shape shape = prepare.apply(contour.shape());
        Pipeline pipeline = pipelines
                .of(shape, contour.minGalleryRevision(), record.timestamp(), recorded)
                .orElse(null);
        if (pipeline == null) {
            return Optional.empty();
        }
        Answer answer;
        try {
            answer = pipeline.decide(shape, contour.defect());
        } catch (RuntimeException | StackOverflowError e) {
            count(Kind.FAILED);
            firstFailure.compareAndSet(null, contour.shape().id() + " at " + source.place() + ": " + e);
            return Optional.empty();
        }
        MatchEvent alone = MatchEvent.of(answer, contour, source, pipeline.revision(), pipeline.settingsText());
        String whole = Sighting.wholeOf(pipeline.gallery(), contour.shape());
        MatchEvent event = whole == null ? alone : alone.asViewOf(whole);
        count(Kind.REPLAYED);
        Replayed replayed = new Replayed(
                record,
                contour.shape(),
                event,
                pipeline,
                recorded,
                withAnswers && recorded != null && isRebinned(recorded, pipeline));
        if (asRecorded && recorded != null && recorded.answer().algorithm() != answer.algorithm()) {
            otherAlgorithms.add(recorded.answer().algorithm());
            count(replayed.isChanged() ? Kind.OTHER_DECISION : Kind.SAME_DECISION);
        } else if (asRecorded) {
            count(event.equals(recorded) ? Kind.IDENTICAL : Kind.DIFFERENT);
        }
        return Optional.of(replayed);
    }

    /** An ambiguous view may be of any label that had a bin. */
    private boolean isRebinned(MatchEvent recorded, Pipeline pipeline) {
        Answer then = recorded.answer();
        String was = then.recipe();
        if (asRecorded || recorded.viewOf() == null || was == null) {
            return false;
        }
        Recipes before = pastRecipes.at(recorded.galleryRevision());
        Recipes now = pipeline.gallery().recipes();
        String is = now.nameFor(recorded.camera());
        Stream<String> labels = switch (then.verdict()) {
            case MATCHED -> Stream.ofNullable(then.label());
            case AMBIGUOUS ->
                Stream.ofNullable(before.all().get(was)).flatMap(recipe -> recipe.bins().keySet().stream());
            default -> Stream.empty();
        };
        return labels.anyMatch(label -> before.bin(was, label) != (is == null ? 0 : now.bin(is, label)));
    }

    private @Nullable MatchEvent recorded(byte @Nullable [] answer, Contour contour) {
        MatchEvent event = answer == null ? null : answers.read(answer);
        // After the contour topic has been deleted and made again, an old answer names the place of a new contour.
        return event != null && event.answer().id().equals(contour.shape().id()) ? event : null;
    }

    private void count(Kind kind) {
        run.counts().add(kind, 1);
    }
}
