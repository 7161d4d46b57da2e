package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks at what is about to be taught for samples that do not belong to their label. */
public final class SampleReview {
    /** Bounds on the work: samples looked at in all, and forms told apart in one label. */
    private static final int MOST_SAMPLES = 2000;

    private static final int MOST_FORMS = 6;

    /** Shapes that vary still take a pick point from a sample whose rms is within this share of the diameter. */
    private static final double LOOSELY_ALIKE = 0.05;

    private static final Descriptor DESCRIPTOR = new Descriptor(new DescriptorSettings(8, 1, 2));

    private SampleReview() {}

    /** A sentence for each label that has unlike shapes, and for each sample that differs from all its fellows. */
    public static List<String> warnings(List<Shape> shapes) {
        List<List<Shape>> labels = new ArrayList<>();
        int room = MOST_SAMPLES;
        for (List<Shape> samples : shapes.stream()
                .collect(Collectors.groupingBy(Shape::labelOrId, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            if (samples.size() > 1 && room > 1) {
                labels.add(samples.subList(0, Math.min(room, samples.size())));
                room -= samples.size();
            }
        }
        return labels.parallelStream()
                .flatMap(samples -> warningsOfLabel(samples).stream())
                .toList();
    }

    /** Another sample's pick point in a sample's coordinates; null when the two are too unlike to say where it is. */
    public static @Nullable Point pickPoint(Shape from, Shape sample) {
        Point pick = from.teaching().pickPoint();
        Inspection laid = LabelSamples.lay(entry(sample), entry(from));
        boolean alike = LabelSamples.sameForm(laid)
                || (laid.holesAgree() && laid.rms < LOOSELY_ALIKE * laid.query.boundary.diameter());
        return pick != null && alike ? laid.map().apply(pick) : null;
    }

    private static List<String> warningsOfLabel(List<Shape> samples) {
        String label = samples.get(0).labelOrId();
        List<List<RigidEntry>> forms = new ArrayList<>();
        for (int i = 0; i < samples.size() && forms.size() <= MOST_FORMS; i++) {
            RigidEntry sample = entry(samples.get(i));
            forms.stream()
                    .filter(form -> LabelSamples.mayBeAlike(sample, form.get(0))
                            && LabelSamples.sameForm(LabelSamples.lay(sample, form.get(0))))
                    .findFirst()
                    .ifPresentOrElse(form -> form.add(sample), () -> forms.add(new ArrayList<>(List.of(sample))));
        }
        if (forms.size() > MOST_FORMS) {
            return List.of("the label " + label + " has more than " + MOST_FORMS
                    + " unlike shapes: that suits only --profile organic");
        }
        List<String> warnings = new ArrayList<>();
        if (forms.size() > 1) {
            warnings.add("the label " + label + " has " + forms.size() + " unlike shapes, and each will be sorted as "
                    + label + ": "
                    + forms.stream()
                            .map(form -> form.get(0).specimen.id()
                                    + (form.size() == 1 ? "" : " and " + (form.size() - 1) + " like it"))
                            .collect(Collectors.joining("; "))
                    + ". Leave out any that is not this part lying another way"
                    + (samples.stream()
                                    .anyMatch(one -> !one.teaching().measures().isEmpty())
                            ? ". Measures hold only for shapes like the one that has them"
                            : ""));
        }
        forms.stream().filter(form -> form.size() > 1).forEach(form -> odd(form, warnings));
        return warnings;
    }

    /** Holds each sample against what the first has learned, and the first against the second. */
    private static void odd(List<RigidEntry> form, List<String> warnings) {
        LabelSamples label = new LabelSamples(form);
        List<Template> templates = form.stream()
                .limit(2)
                .map(one -> new Template(one.specimen, label.kinOf(one)))
                .toList();
        for (int i = form.size() == 2 ? 1 : 0; i < form.size(); i++) {
            RigidEntry sample = form.get(i);
            int other = i == 0 ? 1 : 0;
            PoseSearch search = new PoseSearch(
                    new Workpiece(sample.specimen),
                    sample.features,
                    form.get(other),
                    any -> templates.get(other),
                    true);
            search.fit();
            Inspection laid = search.finish();
            if (!laid.passes()) {
                warnings.add(sample.specimen.id() + " differs from "
                        + (form.size() == 2 ? form.get(0).specimen.id() : "the other samples of " + sample.label())
                        + " (" + Reasons.flaws(laid, laid.flaws())
                        + "). Parts like it will pass: leave it out if it is not a good one");
            }
        }
    }

    /** Without its tolerance, which could hide a bad sample. */
    private static RigidEntry entry(Shape shape) {
        Silhouette silhouette = Silhouette.of(shape);
        return new RigidEntry(DESCRIPTOR.describe(
                shape.withTeaching(shape.teaching().withTolerance(null)), silhouette, () -> new Boundary(silhouette)));
    }
}
