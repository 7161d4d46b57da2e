package dev.shapeline.core.teach;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.inspect.Sensitivity;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a label's parts are held to, in a sentence: the smallest flaw that it catches, and how size counts.
 *
 * @param smallestFlaw in the units of its tolerance
 */
public record LabelReach(String label, double smallestFlaw, String text) {
    /** A part passes if any sample lets it, so the loosest of this many speaks for the label. */
    private static final int SAMPLES = 6;

    /** For each label of a pipeline that is held to limits, in their order. */
    public static List<LabelReach> of(Pipeline taught) {
        return taught.gallery().entries().stream()
                .collect(Collectors.groupingBy(entry -> entry.shape().labelInView(), TreeMap::new, Collectors.toList()))
                .values()
                .parallelStream()
                .flatMap(samples -> of(taught, samples).stream())
                .toList();
    }

    private static Optional<LabelReach> of(Pipeline taught, List<Specimen> samples) {
        int count = Math.min(SAMPLES, samples.size());
        String label = samples.get(0).label();
        return IntStream.range(0, count)
                .mapToObj(i -> samples.get(i * samples.size() / count))
                .flatMap(sample -> taught.sensitivity(sample).stream())
                .max(Comparator.comparingDouble(Sensitivity::usual))
                .map(loosest -> new LabelReach(
                        label,
                        loosest.usual(),
                        samples.get(0).shape().labelInView() + " catches " + loosest.text() + size(samples)));
    }

    private static String size(List<Specimen> samples) {
        if (samples.stream().anyMatch(sample -> sample.taughtUnit().equals(Unit.ANY))) {
            return "; it matches at any size";
        }
        return samples.stream().allMatch(sample -> sample.unit().equals(Unit.NONE))
                ? "; it has no unit, so it matches shapes without one at any size, and no photo until it is scaled or freed"
                : "";
    }
}
