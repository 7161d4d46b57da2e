package dev.shapeline.core.teach;

import dev.shapeline.api.Line;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes what a label is held to, as seen on one of its entries. A part passes if any sample lets it, so the tolerance and the
 * flip rule go to all. Measures, zones and the pick point go to the entry, and the other samples of its form give up their own
 * so as to share them. What {@code wanted} leaves as it is, and all else that a sample was taught, stays untouched.
 *
 * @param wanted what {@link Template#held} is to give, with places on the entry as its camera has corrected it
 */
public record EntryEdit(String id, Teaching wanted) implements Plan {
    /** The samples without places of their own that are asked whether the change reaches them, at some 2 ms each. */
    private static final int MOST_ASKED = 200;

    /** Something that one sample is taught, and the others of its form share. */
    private record Shared(String name, Function<Teaching, @Nullable Object> of, BinaryOperator<Teaching> take) {
        boolean differs(Teaching one, Teaching other) {
            return !Objects.equals(of.apply(one), of.apply(other));
        }
    }

    private static final List<Shared> SHARED = List.of(
            new Shared("measures", Teaching::measures, (own, from) -> own.withMeasures(from.measures())),
            new Shared("zones", Teaching::zones, (own, from) -> own.withZones(from.zones())),
            new Shared("pick point", Teaching::pickPoint, (own, from) -> own.withPickPoint(from.pickPoint())));

    /** The entries that an edit of one of them is for, which have its label and its view; none when there is no such entry. */
    public static List<Shape> samples(List<Shape> entries, String id) {
        return entries.stream()
                .filter(entry -> entry.id().equals(id))
                .flatMap(entry ->
                        entries.stream().filter(other -> other.labelInView().equals(entry.labelInView())))
                .toList();
    }

    @Override
    public Change on(Line line) {
        List<Shape> samples = samples(line.gallery().entries(), id);
        GalleryIndexer indexer = new GalleryIndexer(line.settings(), leftOut -> {});
        Pipeline before = knowing(indexer, line, samples);
        Specimen entry = before.gallery().entry(id);
        if (entry == null) {
            throw new IllegalArgumentException("the line has no usable entry " + id);
        }
        Pipeline.teachable(entry.shape().withTeaching(wanted));
        Teaching was = before.template(entry).held();
        List<String> warnings = new ArrayList<>();
        List<Shape> edited = new ArrayList<>();
        for (Shape sample : samples) {
            Specimen usable = before.gallery().entry(sample.id());
            Teaching own = usable == null
                    ? sample.teaching()
                    : withRules(usable.shape(), sample.teaching(), entry.shape(), was);
            for (Shared shared : SHARED) {
                if (sample.id().equals(id) && shared.differs(wanted, was)) {
                    own = shared.take().apply(own, inItsPixels(sample, before));
                } else if (usable != null
                        && shared.differs(wanted, was)
                        && shared.differs(own, Teaching.NONE)
                        && haveOneForm(before, usable, entry)) {
                    own = shared.take().apply(own, Teaching.NONE);
                    warnings.add(sample.id() + " gives up its own " + shared.name() + ", to share what " + id + " has");
                }
            }
            if (usable != null && wanted.ungauged() != was.ungauged() && haveOneForm(before, usable, entry)) {
                own = own.withUngauged(wanted.ungauged());
            }
            edited.add(sample.withTeaching(own));
        }
        if (!wanted.measures().equals(was.measures()) || !wanted.zones().equals(was.zones())) {
            warnings.addAll(unreached(knowing(indexer, line, edited)));
        }
        return new Change(
                "edit " + entry.shape().labelInView(),
                edited.stream().map(GalleryEvent.Teach::new).toList(),
                warnings);
    }

    private static Pipeline knowing(GalleryIndexer indexer, Line line, List<Shape> samples) {
        return indexer.index(new GalleryState(0, samples, null, line.gallery().cameras(), Recipes.NONE, Map.of()));
    }

    private Teaching withRules(Shape sample, Teaching stored, Shape entry, Teaching was) {
        Teaching own = stored;
        if (!Objects.equals(wanted.tolerance(), was.tolerance())
                || !Objects.equals(wanted.tolerancePercent(), was.tolerancePercent())) {
            Shape teacher = entry.withTeaching(wanted);
            own = LabelRules.statesTolerance(teacher)
                    ? LabelRules.withToleranceOf(teacher, sample.withTeaching(own))
                    : own.withTolerance(null);
        }
        if (wanted.rejectFlipped() != was.rejectFlipped()
                || !Objects.equals(wanted.flippedLabel(), was.flippedLabel())) {
            own = own.withRejectFlipped(wanted.rejectFlipped()).withFlippedLabel(wanted.flippedLabel());
        }
        return own;
    }

    /** An entry that names a camera is stored as that saw it. */
    private Teaching inItsPixels(Shape stored, Pipeline pipeline) {
        Camera camera =
                stored.camera() == null ? null : pipeline.gallery().cameras().get(stored.camera());
        return camera == null ? wanted : wanted.mapped(camera::toPixels);
    }

    private static boolean haveOneForm(Pipeline pipeline, Specimen sample, Specimen entry) {
        if (!pipeline.template(sample)
                .frame()
                .sample()
                .id()
                .equals(pipeline.template(entry).frame().sample().id())) {
            return false;
        }
        if (LabelRules.unitRatio(sample.shape(), entry.shape()) != 1) {
            throw new IllegalArgumentException(sample.id() + " has limits in another unit than " + entry.id()
                    + ": teach " + entry.label() + " again, in place of its samples");
        }
        return true;
    }

    /** Asks the line's own matching which samples the limits do not reach. */
    private List<String> unreached(Pipeline after) {
        List<String> names = wanted.measures().stream()
                .filter(one -> one.min() != null || one.max() != null)
                .map(Measure::name)
                .toList();
        List<String> binless = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        int asked = 0;
        for (Specimen sample : after.gallery().entries()) {
            if (sample.gauge() == null && !sample.shape().teaching().ungauged() && ++asked > MOST_ASKED) {
                continue;
            }
            Template template = after.template(sample);
            Set<String> lacking = new TreeSet<>(names);
            template.held().measures().forEach(measure -> lacking.remove(measure.name()));
            if (template.escapesChecks()) {
                binless.add(sample.id());
            } else if (!lacking.isEmpty()) {
                warnings.add("parts that lie as " + sample.id() + " does will pass without a check of "
                        + Names.some(lacking) + ": edit that sample too");
            }
        }
        if (!binless.isEmpty()) {
            warnings.add(
                    0,
                    "the limits do not reach " + Names.some(binless)
                            + ", so parts that lie that way get no bin until you edit that sample too");
        }
        return warnings;
    }
}
