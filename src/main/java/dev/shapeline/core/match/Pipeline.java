package dev.shapeline.core.match;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.CameraException;
import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.gauge.Gauge;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Budget;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Sensitivity;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.match.elastic.ElasticIndex;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.rigid.RigidIndex;
import dev.shapeline.core.match.spectral.SpectralIndex;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.UnusableShapeException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a contour to its answer, with the settings and the gallery that decide it. The service runs the stages
 * as nodes of its topology, and everything else calls {@link #decide}. Immutable: every method is a pure function, never
 * blocks, and may be called from any thread.
 */
public final class Pipeline {
    /** The revision of a gallery that is not in the log. */
    public static final long UNPUBLISHED = -1;

    /** An answer, and the edges of its band in the first candidate's coordinates; none without a tolerance. */
    public record Banded(Answer answer, List<Ring> band) {}

    private final MatchSettings settings;
    private final String settingsText;
    private final Descriptor descriptor;
    private final long revision;
    private final Gallery gallery;
    private final Views views;

    /** A pipeline with nothing taught. */
    public Pipeline(MatchSettings settings) {
        this(settings, 0, Gallery.EMPTY, new Views(new Held(emptyIndex(settings), Gallery.EMPTY), Map.of()));
    }

    private Pipeline(MatchSettings settings, long revision, Gallery gallery, Views views) {
        this.settings = settings;
        this.settingsText = settings.text();
        this.descriptor = new Descriptor(settings.descriptor());
        this.revision = revision;
        this.gallery = gallery;
        this.views = views;
    }

    private static Index emptyIndex(MatchSettings settings) {
        if (settings.descriptorOnly() || settings.profile() == Profile.PAPER) {
            boolean published = settings.profile() == Profile.PAPER;
            return new SpectralIndex(
                    settings.descriptor(),
                    published ? SpectralIndex.Form.RANGE_SCALED : SpectralIndex.Form.LOGARITHMIC,
                    settings.tangentDistance());
        }
        return settings.profile() == Profile.PARTS ? new RigidIndex() : new ElasticIndex(settings.caution());
    }

    public MatchSettings settings() {
        return settings;
    }

    /** The settings as answers carry them. */
    public String settingsText() {
        return settingsText;
    }

    public long revision() {
        return revision;
    }

    public Gallery gallery() {
        return gallery;
    }

    /**
     * Derives a gallery entry, with its gauge.
     *
     * @throws UnusableShapeException when the shape cannot be taught
     */
    public Specimen teach(Shape shape) {
        if (shape.camera() != null) {
            throw new UnusableShapeException("there is no camera " + shape.camera() + " to correct it");
        }
        Silhouette silhouette = Silhouette.of(shape);
        Boundary boundary = new Boundary(silhouette);
        Specimen entry = descriptor.describe(shape, silhouette, () -> boundary);
        entry.gauge();
        return views.common().index.whole().entry(entry, boundary);
    }

    /**
     * Checks a shape as {@link #teach} would, under any settings.
     *
     * @throws UnusableShapeException when it cannot be taught
     */
    public static void teachable(Shape shape) {
        Gauge.of(shape, Silhouette.of(shape));
    }

    /** The answers to one shape at several cautions, for little more than the cost of one. */
    public List<Answer> decideAt(List<Double> cautions, Shape shape) {
        Query ready = describe(resample(rectify(shape, null)));
        Held held = views.of(shape);
        return held.index.whole().atCautions(cautions).stream()
                .map(one -> match(ready, new Held(one, held.gallery), settings.heaps()))
                .toList();
    }

    /** These settings with a gallery that is not in the log. */
    public Pipeline with(Gallery other) {
        return with(UNPUBLISHED, other);
    }

    /**
     * These settings with another gallery, at a cost that falls with the number of entries that it shares with this one.
     *
     * @throws IllegalArgumentException when an entry was taught with another descriptor
     */
    public Pipeline with(long otherRevision, Gallery other) {
        if (!other.entries().stream().allMatch(entry -> entry.settings().equals(settings.descriptor()))) {
            throw new IllegalArgumentException("the gallery was taught with other descriptor settings");
        }
        return new Pipeline(settings, otherRevision, other, views.reindex(other));
    }

    /**
     * The first stage: corrects a shape by the camera that it names.
     *
     * @param defect how the shape was damaged on its way, if it was
     */
    public Query rectify(Shape shape, @Nullable String defect) {
        if (defect != null) {
            return new Query.Unusable(shape.id(), Cause.UNUSABLE, defect);
        }
        if (shape.camera() == null) {
            return new Query.Rectified(shape, null);
        }
        Camera camera = gallery.cameras().get(shape.camera());
        if (camera == null) {
            return new Query.Unusable(
                    shape.id(), Cause.CAMERA, "there is no camera " + shape.camera() + ": add its calibration");
        }
        try {
            return new Query.Rectified(camera.correct(shape), camera);
        } catch (UnusableShapeException e) {
            return new Query.Unusable(
                    shape.id(),
                    e instanceof CameraException ? Cause.CAMERA : Cause.UNUSABLE,
                    String.valueOf(e.getMessage()));
        }
    }

    /** The second stage: cleans and resamples. It does not read the gallery. */
    public Query resample(Query query) {
        if (!(query instanceof Query.Rectified rectified)) {
            return query;
        }
        Shape shape = rectified.shape();
        if (settings.requireScale() && shape.mmPerUnit() == null) {
            return new Query.Unusable(
                    shape.id(), Cause.NO_SCALE, "its size cannot be checked: send mmPerUnit or a camera");
        }
        try {
            Silhouette silhouette = Silhouette.of(shape);
            return new Query.Sampled(shape, rectified.camera(), silhouette, new Boundary(silhouette));
        } catch (UnusableShapeException e) {
            return new Query.Unusable(shape.id(), Cause.UNUSABLE, String.valueOf(e.getMessage()));
        }
    }

    /** The third stage: computes the descriptor and the profile's features. It does not read the gallery either. */
    public Query describe(Query query) {
        if (!(query instanceof Query.Sampled sampled)) {
            return query;
        }
        Specimen specimen = descriptor.describe(sampled.shape(), sampled.silhouette(), sampled::boundary);
        Workpiece workpiece = new Workpiece(specimen, sampled.boundary());
        return new Query.Described(
                workpiece, sampled.camera(), views.common().index.whole().describe(workpiece), settings);
    }

    /**
     * The last stage, after any that the query has not been through.
     *
     * @throws IllegalArgumentException when the query was described with other settings
     */
    public Answer match(Query query) {
        Query ready = describe(resample(query));
        return match(ready, heldAgainst(ready), settings.heaps());
    }

    private Held heldAgainst(Query ready) {
        return ready instanceof Query.Described seen
                ? views.of(seen.workpiece().specimen.shape())
                : views.common();
    }

    /**
     * What a query comes to under each label by itself, where that is worth knowing: under every label whose shape it has, and
     * for a flawed query also under those that it is recognisable as. Other views of the part can then choose among them.
     *
     * @param whole the query's own answer
     */
    public List<Answer> readings(Query query, Answer whole) {
        Query ready = describe(resample(query));
        Held held = heldAgainst(ready);
        if (whole.verdict() == Verdict.UNKNOWN || whole.verdict() == Verdict.INVALID) {
            return List.of();
        }
        Stream<Answer> answers;
        if (settings.profile() == Profile.PARTS && !settings.descriptorOnly()) {
            answers = readings(ready, held, whole, !hasItsShape(whole));
        } else if (whole.runnerUp() != null && whole.verdict() == Verdict.AMBIGUOUS) {
            // Without a tolerance a label fits only by being the nearest, so just the rivals are asked.
            answers = Stream.of(whole.candidates().get(0), whole.runnerUp())
                    .map(rival -> match(ready, held.among(List.of(rival.label())), false));
        } else {
            answers = Stream.of(whole);
        }
        return answers.filter(answer -> answer.label() != null).toList();
    }

    private Stream<Answer> readings(Query ready, Held held, Answer answer, boolean flawed) {
        if (!hasItsShape(answer) && !(flawed && answer.verdict() == Verdict.OUT_OF_TOLERANCE)) {
            return Stream.empty();
        }
        return held.groups().isEmpty()
                ? Stream.of(answer)
                : held.groups().stream().flatMap(group -> readings(ready, group, match(ready, group, false), flawed));
    }

    /** False when no entry that was searched has the query's shape. */
    private static boolean hasItsShape(Answer answer) {
        Cause cause = answer.cause();
        return cause != Cause.FLAW && cause != Cause.HOLES && cause != Cause.WRONG_SIZE && cause != Cause.NOTHING_FITS;
    }

    private Answer match(Query ready, Held held, boolean heaps) {
        if (!(ready instanceof Query.Described seen)) {
            return matchAsItIs(ready, held, heaps);
        }
        Specimen part = seen.workpiece().specimen;
        return held.glints.explained(
                part,
                held.glints.bearOn(part)
                        ? held.glints.decide(
                                part,
                                shape -> matchAsItIs(
                                        describe(resample(new Query.Rectified(shape, seen.camera()))), held, heaps))
                        : matchAsItIs(ready, held, heaps));
    }

    private Answer matchAsItIs(Query ready, Held held, boolean heaps) {
        if (ready instanceof Query.Unusable unusable) {
            return Answer.refusal(unusable.id(), Verdict.INVALID, unusable.cause(), unusable.reason());
        }
        Query.Described described = (Query.Described) ready;
        if (!described.settings().equals(settings)) {
            throw new IllegalArgumentException("the query was described with other settings");
        }
        Workpiece workpiece = described.workpiece();
        if (held.gallery.entries().isEmpty()) {
            return Answer.refusal(
                    workpiece.specimen.id(),
                    Verdict.UNKNOWN,
                    Cause.NOTHING_FITS,
                    gallery.entries().isEmpty()
                            ? "the gallery is empty: teach a part first"
                            : "every entry is for another camera: the views are "
                                    + String.join(
                                            ", ", new TreeSet<>(views.own().keySet())));
        }
        try {
            Answer answer = held.index.answer(
                    new Workpiece(workpiece, new Budget(Budget.POINTS), described.camera()),
                    described.features(),
                    settings.top(),
                    heaps);
            return described.camera() == null ? answer : answer.seenBy(described.camera(), gallery);
        } catch (Budget.Exceeded e) {
            return Answer.refusal(
                    workpiece.specimen.id(),
                    Verdict.UNKNOWN,
                    Cause.TOO_COSTLY,
                    "deciding would take more work than one part may: send fewer points, or teach fewer entries that are this alike");
        }
    }

    /** An entry of the gallery, with what it has from the other samples of its label. */
    public Template template(Specimen entry) {
        return views.of(entry.shape()).index.whole().template(entry);
    }

    /** The smallest flaw that an entry of the gallery catches; empty where the profile holds it to no limit. */
    public Optional<Sensitivity> sensitivity(Specimen entry) {
        Template template = template(entry);
        return settings.profile() == Profile.ORGANIC && !settings.descriptorOnly() && !template.statesTolerance()
                ? Optional.empty()
                : Optional.of(Sensitivity.of(template));
    }

    /** Gives the answer to a query its bin, by the recipe in use for the query's camera. */
    public Answer binned(Answer answer, Shape query) {
        Recipes recipes = gallery.recipes();
        String name = recipes.nameFor(Recipes.cameraOf(query));
        String label = answer.verdict() == Verdict.MATCHED ? answer.label() : null;
        return name == null ? answer : answer.in(name, label == null ? 0 : recipes.bin(name, label));
    }

    /** All stages, and the bin. */
    public Answer decide(Shape shape) {
        return decide(shape, null);
    }

    /** The same with the band that the part had to stay in. */
    public Banded decideWithBand(Shape shape) {
        Query cleaned = describe(resample(rectify(shape, null)));
        Answer answer = binned(match(cleaned), shape);
        Fit fit = answer.fit();
        if (fit == null || fit.tolerance() == null || !(cleaned instanceof Query.Described seen)) {
            return new Banded(answer, List.of());
        }
        Template first = heldAgainst(cleaned)
                .index
                .whole()
                .template(
                        requireNonNull(gallery.entry(answer.candidates().get(0).entryId())));
        return new Banded(answer, first.bandEdges(seen.workpiece(), fit.pose().scale()));
    }

    /** All stages and the bin, for a shape that may have been damaged on its way. */
    public Answer decide(Shape shape, @Nullable String defect) {
        return binned(match(rectify(shape, defect)), shape);
    }
}
