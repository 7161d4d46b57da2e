package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Placement;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.Teaching;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the samples of a label that a search must try. Hundreds of views of one part tell no more than a few dozen, so
 * past those a sample is left out when a fit shows that a chosen one is the same but for the camera's noise.
 */
final class DistinctSamples {
    /** So many are chosen whatever they show. */
    private static final int ALWAYS = 24;
    /** Chosen samples that another is fitted to, those with the nearest signatures first. */
    private static final int MOST_FITS = 3;
    /** Two traces of one part stay within this many pixels at the worst place, and this many in rms. */
    private static final double SAME_PIXELS = 2.5;

    private static final double SAME_RMS_PIXELS = 0.75;

    private final List<RigidEntry> chosen;
    private final Templates templates = new Templates();

    private DistinctSamples(List<RigidEntry> first) {
        chosen = new ArrayList<>(first);
    }

    /** In the order that they were given. */
    static List<RigidEntry> of(List<RigidEntry> samples) {
        if (samples.size() <= ALWAYS) {
            return samples;
        }
        DistinctSamples distinct = new DistinctSamples(samples.subList(0, ALWAYS));
        for (RigidEntry sample : samples.subList(ALWAYS, samples.size())) {
            if (!distinct.repeats(sample)) {
                distinct.chosen.add(sample);
            }
        }
        return List.copyOf(distinct.chosen);
    }

    private boolean repeats(RigidEntry sample) {
        Workpiece seen = new Workpiece(sample.specimen);
        // Of a label of many different parts, only the latest are compared, which keeps the cost linear.
        Stream<RigidEntry> compared = Stream.concat(
                chosen.stream().limit(ALWAYS), chosen.stream().skip(Math.max(ALWAYS, chosen.size() - ALWAYS)));
        return compared.filter(other -> isTaughtAlike(sample, other) && LabelSamples.mayBeAlike(sample, other))
                .map(other -> new PoseSearch(seen, sample.features, other, this::template, true))
                .sorted(Comparator.comparingDouble(PoseSearch::gap))
                .limit(MOST_FITS)
                .anyMatch(search -> isSame(search.fitPlain()));
    }

    /** A place that was taught lies in the sample's own coordinates, so a sample that has one stands for itself. */
    private static boolean isTaughtAlike(RigidEntry sample, RigidEntry other) {
        Teaching taught = sample.specimen.shape().teaching();
        return taught.equals(other.specimen.shape().teaching())
                && taught.zones().isEmpty()
                && taught.measures().isEmpty()
                && taught.pickPoint() == null
                && sample.features.size.unit().equals(other.features.size.unit());
    }

    private static boolean isSame(Inspection laid) {
        double pixel = Math.min(laid.query.boundary.pixel, laid.template.boundary.pixel / laid.pose.scale());
        return laid.passes()
                && (Placement.isCopy(laid) || (laid.max <= SAME_PIXELS * pixel && laid.rms <= SAME_RMS_PIXELS * pixel));
    }

    private Template template(RigidEntry entry) {
        return templates.of(entry.specimen);
    }
}
