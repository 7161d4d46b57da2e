package dev.shapeline.study.evaluate;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.gather.OfflineParts;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.LabelFile;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.study.replay.Replayed;
import dev.shapeline.support.OrderedPool;
import dev.shapeline.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scores labelled shapes: from files against a gallery or against each other, or as a replay decides them. */
public final class Evaluator {
    private final @Nullable Path labelFile;
    private final @Nullable Map<String, String> labels;
    private final String source;
    private final Set<String> met = ConcurrentHashMap.newKeySet();
    private final Map<String, String> misspelt = new ConcurrentSkipListMap<>();

    /**
     * Reads the labels.
     *
     * @param labelFile the truth by id; with it, the labels that the shapes carry count for nothing
     * @param source where the shapes come from, for messages
     */
    public Evaluator(@Nullable Path labelFile, String source) {
        this.labelFile = labelFile;
        this.labels = labelFile == null ? null : LabelFile.read(labelFile);
        this.source = source;
    }

    /** A video's parts are followed. Each is named as VIDEO#N, in the order decided, and else has its video's label. */
    public Score against(Pipeline pipeline, ShapeInput input, ShapeFiles queries, int threads) {
        Taught taught = new Taught(pipeline.gallery());
        Score score = new Score();
        Map<String, Integer> counted = new HashMap<>();
        OfflineParts parts = new OfflineParts(
                pipeline,
                (part, contours) -> {
                    Shape view = contours.apply(part.part().sightings().get(0));
                    String video = view.id().replaceFirst("@\\d+(#\\d+)?$", "");
                    Shape named = view.withId(video + "#" + counted.merge(video, 1, Integer::sum));
                    truth(named)
                            .or(() -> truth(view.withId(video)))
                            .map(label -> observe(
                                    taught,
                                    pipeline,
                                    named,
                                    label,
                                    part.answer().named(named.id())))
                            .ifPresentOrElse(score::add, score::skip);
                },
                input.options().warnings());
        Set<String> filled = new HashSet<>();
        Consumer<Observation> add = seen -> {
            score.add(seen);
            if (seen.taught() && input.hidHoles(seen.query(), seen.answer()) && filled.add(seen.truth())) {
                input.options().warnings().accept(seen.truth() + ": " + ShapeInput.HOLES_COUNT);
            }
        };
        try (Progress progress = new Progress("Evaluating", Progress.UNKNOWN)) {
            input.<Runnable>map(
                    queries,
                    threads,
                    progress,
                    (batch, shape) -> {
                        if (shape.capture().isFrame()) {
                            Answer answer = pipeline.decide(shape);
                            return () -> parts.see(shape, answer);
                        }
                        Optional<Observation> seen = truth(shape)
                                .map(label -> observe(taught, pipeline, shape, label, null)
                                        .in(CloseUp.of(batch.source(), shape, input)));
                        return () -> seen.ifPresentOrElse(add, score::skip);
                    },
                    Runnable::run,
                    () -> {});
        }
        parts.end();
        return checked(score);
    }

    /** Scores what a replay hands to its sink, on one thread. Parts with a label that is {@code inUse} are no strangers, whatever is on trial. */
    public Score replayed(Consumer<Consumer<Replayed>> replay, Supplier<Set<String>> inUse) {
        Score score = new Score();
        // A replay as recorded meets many revisions, and lets go of those that it has passed.
        Map<Pipeline, Taught> taught = new WeakHashMap<>();
        replay.accept(one -> truth(one.shape())
                .map(label -> observe(
                        taught.computeIfAbsent(one.pipeline(), by -> new Taught(by.gallery(), inUse.get())),
                        one.pipeline(),
                        one.shape(),
                        label,
                        one.answer()))
                .ifPresentOrElse(score::add, score::skip));
        return checked(score);
    }

    /** Adds repeated views to a study. A view's truth names the part that it shows. */
    public Repeatability views(
            Pipeline pipeline, ShapeInput input, ShapeFiles views, int threads, Repeatability study) {
        try (Progress progress = new Progress("Measuring", Progress.UNKNOWN)) {
            input.<Map.Entry<Shape, Answer>>map(
                    views,
                    threads,
                    progress,
                    (batch, shape) -> Map.entry(shape, pipeline.decide(shape)),
                    view -> view(study, pipeline, view.getKey(), view.getValue()),
                    () -> {});
        }
        return study.finished(source);
    }

    /** The same for what a replay hands to its sink. */
    public Repeatability views(Consumer<Consumer<Replayed>> replay, Repeatability study) {
        replay.accept(one -> view(study, one.pipeline(), one.shape(), one.answer()));
        return study.finished(source);
    }

    private void view(Repeatability study, Pipeline pipeline, Shape shape, Answer answer) {
        if (labels == null || labels.containsKey(shape.id())) {
            study.add(truth(shape).orElse(""), answer, answer.firstEntry(pipeline.gallery()));
        }
    }

    /** Runs a protocol on the entries that have a true label. */
    public Results againstItself(Pipeline pipeline, Gallery all, int threads, Function<Protocols, Results> protocol) {
        List<Specimen> set = all.entries().stream()
                .flatMap(one -> truth(one.shape())
                        .map(label -> one.withShape(one.shape().withLabel(label)))
                        .stream())
                .toList();
        if (set.isEmpty()) {
            throw nothingLabelled();
        }
        try (Progress progress = new Progress("Evaluating", Progress.UNKNOWN)) {
            Protocols protocols = new Protocols(pipeline, new Gallery(set, all.model()), threads, total -> {
                progress.expect(total);
                progress.step();
            });
            return OrderedPool.confine(threads, () -> protocol.apply(protocols));
        }
    }

    /**
     * What a gate was asked to judge and has not seen, in sentences, once all parts have been scored.
     *
     * @param mostUnseen the share of the label file's ids that may name no part
     */
    public List<String> blindSpots(double mostUnseen) {
        List<String> spots = new ArrayList<>();
        if (labels != null && (double) (labels.size() - met.size()) / labels.size() > mostUnseen) {
            spots.add("%d of the %d ids in %s name no part that was decided, such as %s"
                    .formatted(
                            labels.size() - met.size(),
                            labels.size(),
                            labelFile,
                            InputFile.quote(labels.keySet().stream()
                                    .filter(id -> !met.contains(InputFile.composed(id)))
                                    .findFirst()
                                    .orElseThrow())));
        }
        misspelt.forEach(
                (label, meant) -> spots.add("the parts labelled %s count as strangers, since the gallery spells it %s"
                        .formatted(InputFile.quote(label), InputFile.quote(meant))));
        return spots;
    }

    private Observation observe(Taught taught, Pipeline pipeline, Shape shape, String label, @Nullable Answer given) {
        taught.meantBy(label).ifPresent(meant -> misspelt.put(label, meant));
        return taught.observe(pipeline, shape, label, given);
    }

    private Optional<String> truth(Shape shape) {
        if (labels != null && labels.containsKey(shape.id())) {
            met.add(InputFile.composed(shape.id()));
        }
        return Optional.ofNullable(labels == null ? shape.label() : labels.get(shape.id()));
    }

    private Score checked(Score score) {
        if (score.queries() == 0) {
            throw nothingLabelled();
        }
        return score;
    }

    private InputException nothingLabelled() {
        return new InputException(
                labelFile == null
                        ? source + ": no shape has a label: give them with --labels"
                        : labelFile + ": none of its ids is in " + source);
    }
}
