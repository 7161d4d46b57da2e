package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.SizeRange;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds how the samples of a label differ in size. Each is fitted at a free size, so that a bent lead is not taken for growth. */
final class SampleSizes {
    /** Forms that a sample is tried on, which keeps the cost linear for a label of many different parts. */
    private static final int MOST_FORMS = 8;

    /** The samples that have the form and the unit of the first of them, each with the logarithm of its size over that one's. */
    private record Form(RigidEntry first, Template plain, Map<RigidEntry, Double> logSizes) {}

    private SampleSizes() {}

    /** The samples in their order, each with the sizes that it stands for. */
    static List<RigidEntry> learn(List<RigidEntry> samples) {
        List<RigidEntry> sized = samples.stream()
                .filter(one -> one.features.size.unit().hasLength())
                .toList();
        DoubleSummaryStatistics radii =
                sized.stream().mapToDouble(one -> one.features.size.length()).summaryStatistics();
        if (sized.size() < 2 || radii.getMax() < (1 + SizeRange.NARROWEST) * radii.getMin()) {
            return samples;
        }
        List<Form> forms = new ArrayList<>();
        for (RigidEntry sample : sized) {
            if (!joins(sample, forms) && forms.size() < MOST_FORMS) {
                forms.add(new Form(sample, Template.plain(sample.specimen), new LinkedHashMap<>(Map.of(sample, 0.0))));
            }
        }
        Map<RigidEntry, SizeRange> ranges = new HashMap<>();
        for (Form form : forms) {
            Iterator<SizeRange> learned = SizeRange.learn(form.logSizes.values().stream()
                            .mapToDouble(size -> size)
                            .toArray())
                    .iterator();
            form.logSizes.keySet().forEach(sample -> ranges.put(sample, learned.next()));
        }
        return samples.stream()
                .map(one -> one.at(ranges.getOrDefault(one, SizeRange.OWN)))
                .toList();
    }

    private static boolean joins(RigidEntry sample, List<Form> forms) {
        for (Form form : forms) {
            double ratio = sample.features.size.over(form.first.features.size);
            if (!Double.isNaN(ratio) && LabelSamples.mayBeAlike(sample.features.withoutSize(), form.first.features)) {
                PoseSearch search = new PoseSearch(
                        new Workpiece(sample.specimen), sample.features, form.first, any -> form.plain, false);
                search.fit();
                Inspection laid = search.onSteadyPart();
                if (LabelSamples.sameForm(laid)) {
                    form.logSizes.put(sample, StrictMath.log(ratio / laid.pose.scale()));
                    return true;
                }
            }
        }
        return false;
    }
}
