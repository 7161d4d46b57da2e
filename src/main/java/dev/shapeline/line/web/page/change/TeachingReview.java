package dev.shapeline.line.web.page.change;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.rigid.SampleReview;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What may be a mistake in teaching some entries, though no recent part shows it. */
final class TeachingReview {
    private TeachingReview() {}

    static List<String> warnings(Plan.Line line, List<Shape> taught) {
        Gallery gallery = line.pipeline().gallery();
        boolean scaled =
                gallery.entries().stream().anyMatch(entry -> entry.shape().mmPerUnit() != null);
        List<String> warnings = new ArrayList<>();
        for (Shape entry : taught) {
            Specimen replaced = gallery.entry(entry.id());
            if (replaced != null) {
                warnings.add("it replaces the entry " + entry.id() + ", which is taught as " + replaced.label());
            }
            if (scaled && entry.mmPerUnit() == null) {
                warnings.add(entry.labelOrId() + " has no scale, so its shape will pass at any size");
            }
            for (String recipe : new TreeSet<>(gallery.recipes().inUse().values())) {
                if (gallery.recipes().bin(recipe, entry.labelOrId()) == 0) {
                    warnings.add("the recipe " + recipe + " has no bin for " + entry.labelOrId()
                            + ", so those parts stay in bin 0");
                }
            }
        }
        if (line.pipeline().settings().profile() == Profile.PARTS) {
            warnings.addAll(amongFellows(gallery, taught));
        }
        return warnings;
    }

    private static List<String> amongFellows(Gallery gallery, List<Shape> taught) {
        Set<String> labels = taught.stream().map(Shape::labelOrId).collect(Collectors.toSet());
        Map<String, Shape> samples = new TreeMap<>();
        gallery.entries().stream()
                .filter(entry -> labels.contains(entry.label()))
                .forEach(entry -> samples.put(entry.id(), entry.shape()));
        Map<String, String> framesBefore = frames(samples.values());
        taught.forEach(entry -> samples.put(entry.id(), entry));
        List<String> warnings = new ArrayList<>(SampleReview.warnings(List.copyOf(samples.values())));
        frames(samples.values()).forEach((label, id) -> {
            if (!id.equals(framesBefore.getOrDefault(label, id))) {
                warnings.add("the angle of " + label + " will be measured from " + id + ", and no longer from "
                        + framesBefore.get(label));
            }
        });
        return warnings;
    }

    /** For each label, the id of the sample that poses refer to: its first with a pick point, or else its first. */
    private static Map<String, String> frames(Collection<Shape> inOrderOfIds) {
        Map<String, String> frames = new TreeMap<>();
        inOrderOfIds.stream()
                .sorted(Comparator.comparing(sample -> sample.teaching().pickPoint() == null))
                .forEach(sample -> frames.putIfAbsent(sample.labelOrId(), sample.id()));
        return frames;
    }
}
