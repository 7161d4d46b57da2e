package dev.shapeline.line.web.page.change;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.gauge.Gauge;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Sensitivity;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.Hindsight;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.EntryEdit;
import dev.shapeline.core.teach.LimitChanges;
import dev.shapeline.core.teach.Plan;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries a draft on its label's samples and recent parts, while it is being typed. For one thread at a time. */
public final class DraftTrials {
    /** Of each, so that a reply comes between two keys. */
    private static final int MOST_PARTS = 30;

    /** How long the same recent parts are used, and how long they are looked for. */
    private static final Duration KEPT = Duration.ofSeconds(30);

    private static final Duration SEARCH = Duration.ofSeconds(3);

    /**
     * What a draft gives. A measure or a limit that is at fault is left out of it.
     *
     * @param fault what is wrong with the tolerance or a zone
     */
    public record Trial(
            List<Tried> measures,
            @Nullable String fault,
            @Nullable String catches,
            List<Part> samples,
            List<Part> recent) {}

    /**
     * One measure on the entry.
     *
     * @param anchors where its features were found
     */
    public record Tried(
            @Nullable Double own,
            @Nullable Double min,
            @Nullable Double max,
            List<Point> anchors,
            @Nullable String fault,
            @Nullable String doubt) {}

    public record Part(String id, boolean passes, @Nullable String reason, List<Measurement> measurements) {}

    private record Recent(String id, long since, List<PastPart> parts) {}

    private final Supplier<List<PastPart>> contours;
    private @Nullable Recent recent;

    /** {@code contours} reads the line's latest, newest first. */
    public DraftTrials(Supplier<List<PastPart>> contours) {
        this.contours = contours;
    }

    public Trial of(EntryDraft draft, Pipeline running) {
        Specimen entry = EntrySheet.entry(running, draft.id());
        String unit = LimitChanges.unit(entry.shape());
        Map<String, Measure> usable = new LinkedHashMap<>();
        List<Tried> measures = draft.measures().stream()
                .map(typed -> tried(typed, entry, unit, usable))
                .toList();
        Teaching rules = running.template(entry).held().withMeasures(List.of());
        String fault = null;
        try {
            Pipeline.teachable(entry.shape().withTeaching(draft.rules(unit)));
            rules = draft.rules(unit);
        } catch (IllegalArgumentException | UnusableShapeException e) {
            fault = e.getMessage();
        }
        List<Shape> samples = Stream.concat(
                        Stream.of(entry.shape()),
                        EntrySheet.samples(running, draft.id()).stream()
                                .filter(other -> !other.id().equals(draft.id())))
                .limit(MOST_PARTS)
                .toList();
        Map<String, String> cameras = running.gallery().cameras().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, camera -> camera.getValue().json()));
        GalleryState label = new GalleryState(0, samples, null, cameras, Recipes.NONE, Map.of());
        Change change = new EntryEdit(draft.id(), rules.withMeasures(List.copyOf(usable.values())))
                .on(Plan.Line.of(label, running.settings()));
        Pipeline edited = new GalleryIndexer(running.settings(), leftOut -> {}).index(change.after(label));
        return new Trial(
                measures,
                fault,
                edited.sensitivity(EntrySheet.entry(edited, draft.id()))
                        .map(Sensitivity::text)
                        .orElse(null),
                decided(
                        samples.stream()
                                .map(sample -> new PastPart(sample, null))
                                .toList(),
                        edited),
                decided(recent(entry, running), edited));
    }

    private static Tried tried(
            EntryDraft.TypedMeasure typed, Specimen entry, String unit, Map<String, Measure> usable) {
        Tried bare = new Tried(null, null, null, List.of(), null, null);
        try {
            if (usable.containsKey(typed.name())) {
                throw new IllegalArgumentException("another measure has the same name");
            }
            bare = taken(typed.withoutLimits(), entry, usable);
            return taken(typed.read(unit), entry, usable);
        } catch (IllegalArgumentException | UnusableShapeException e) {
            return new Tried(
                    bare.own(),
                    null,
                    null,
                    bare.anchors(),
                    String.valueOf(e.getMessage()).replace("measure \"" + typed.name() + "\": ", ""),
                    null);
        }
    }

    private static Tried taken(Measure measure, Specimen entry, Map<String, Measure> usable) {
        Shape alone = entry.shape()
                .withTeaching(entry.shape().teaching().withZones(List.of()).withMeasures(List.of(measure)));
        Gauge gauge = new Gauge(alone, Silhouette.of(alone));
        double own = requireNonNull(gauge.nominal().get(0).value());
        usable.put(measure.name(), measure);
        return new Tried(
                own,
                measure.min(),
                measure.max(),
                gauge.anchors(0),
                null,
                LimitChanges.doubt(measure, own, alone).orElse(null));
    }

    private static List<Part> decided(List<PastPart> parts, Pipeline by) {
        Hindsight hindsight = new Hindsight(by, Set.of());
        return parts.stream()
                .map(part -> hindsight.pipelineFor(part).decide(part.shape()))
                .map(answer -> new Part(
                        answer.id(),
                        answer.verdict() == Verdict.MATCHED,
                        answer.reason(),
                        answer.fit() == null ? List.of() : answer.fit().measurements()))
                .toList();
    }

    /** Those that the line takes for this label, flawed or not. */
    private List<PastPart> recent(Specimen entry, Pipeline running) {
        if (recent == null || !recent.id().equals(entry.id()) || System.nanoTime() - recent.since() > KEPT.toNanos()) {
            List<PastPart> latest = contours.get();
            Hindsight hindsight = new Hindsight(running, Set.of());
            long start = System.nanoTime();
            List<PastPart> parts = latest.stream()
                    .takeWhile(part -> System.nanoTime() - start < SEARCH.toNanos())
                    .filter(part -> isOf(entry, hindsight.pipelineFor(part).decide(part.shape()), running))
                    .limit(MOST_PARTS)
                    .toList();
            recent = new Recent(entry.id(), System.nanoTime(), parts);
        }
        return recent.parts();
    }

    private static boolean isOf(Specimen entry, Answer answer, Pipeline running) {
        Shape nearest = answer.label() == null ? null : answer.firstEntry(running.gallery());
        return nearest != null && nearest.labelInView().equals(entry.shape().labelInView());
    }
}
