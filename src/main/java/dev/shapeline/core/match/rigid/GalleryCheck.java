package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.gallery.Gallery;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits each entry of a gallery to its neighbours, to find the labels that a line would confuse. */
public final class GalleryCheck {
    /** What a finding is about, the most serious first. */
    public enum Kind {
        /** One label is within the other's tolerance. */
        INDISTINGUISHABLE,
        /** One label is the other's mirror image. */
        ONLY_HAND,
        /** One label is the other at another size. */
        ONLY_SIZE,
        /** A tolerance proposed from the spread of a label's samples. */
        TOLERANCE
    }

    /**
     * One thing to know about a label.
     *
     * @param other the label that it resembles
     * @param tolerance the proposal, in the units of the label's tolerance
     */
    public record Finding(
            Kind kind,
            String label,
            @Nullable String other,
            @Nullable Double tolerance,
            String message) {}

    private static final int NEIGHBOURS = 48;
    private static final int SAMPLES = 4;

    /** A sample farther than this share of its diameter from all others shows the part resting another way. */
    private static final double OTHER_POSE = 0.1;

    /** Room for the good parts that are worse than any of a few samples. */
    private static final double HEADROOM = 1.5;

    private final Shortlist shortlist;

    private GalleryCheck(List<RigidEntry> entries) {
        shortlist = new Shortlist(entries, null);
    }

    /** The findings by kind and label, with each pair of labels named once a kind. Uses all cores. */
    public static List<Finding> of(Gallery gallery) {
        RigidEntry.Templates templates = new RigidEntry.Templates();
        List<RigidEntry> entries = gallery.entries().parallelStream()
                .map(specimen -> new RigidEntry(specimen, templates))
                .toList();
        GalleryCheck check = new GalleryCheck(entries);
        Map<Finding, Finding> distinct = new TreeMap<>(Comparator.comparing(Finding::kind)
                .thenComparing(Finding::label)
                .thenComparing(finding -> String.valueOf(finding.other())));
        Stream.concat(
                        entries.parallelStream().flatMap(entry -> check.lookalikes(entry).stream()),
                        entries.stream().collect(Collectors.groupingBy(RigidEntry::label)).values().parallelStream()
                                .filter(samples -> samples.size() > 1)
                                .flatMap(samples -> Stream.ofNullable(proposal(samples))))
                .forEachOrdered(finding -> distinct.putIfAbsent(finding, finding));
        return List.copyOf(distinct.values());
    }

    private List<Finding> lookalikes(RigidEntry entry) {
        Workpiece subject = new Workpiece(entry.specimen);
        double reach = 0.03 + 3 * entry.template().tolerance(0);
        List<Finding> findings = new ArrayList<>();
        KdTree.Order order = shortlist.nearest(subject, Double.NaN);
        for (int tried = 0; tried < NEIGHBOURS && order.distance() <= reach; ) {
            RigidEntry other = shortlist.entry(order.next());
            if (!other.label().equals(entry.label())) {
                tried++;
                PoseSearch anySize = new PoseSearch(subject, other, true);
                if (anySize.gap() <= reach && anySize.fit().passes()) {
                    findings.add(resemblance(anySize.trial()));
                }
            }
        }
        return findings;
    }

    private static Finding resemblance(Inspection anySize) {
        Workpiece subject = anySize.query;
        RigidEntry other = anySize.entry;
        boolean calibrated = !Double.isNaN(subject.size / other.size);
        Inspection trial = calibrated ? new PoseSearch(subject, other, false).fit() : anySize;
        double ratio = (calibrated
                        ? subject.size / other.size
                        : subject.boundary.radius() / anySize.template.boundary.radius())
                / anySize.pose.scale();
        String times = Reasons.number(Math.max(ratio, 1 / ratio));
        if (!trial.passes()) {
            return pair(
                    Kind.ONLY_SIZE,
                    trial,
                    "differ only in size (" + times + " times): every query needs a true mmPerUnit");
        }
        if (trial.mirrored()) {
            return pair(Kind.ONLY_HAND, trial, "differ only in hand: one that lies flipped is sorted as the other");
        }
        if (!calibrated && Math.max(ratio, 1 / ratio) > 1.05) {
            return pair(
                    Kind.INDISTINGUISHABLE,
                    trial,
                    "differ only in size (" + times + " times), which does not count without mmPerUnit on both");
        }
        return pair(
                Kind.INDISTINGUISHABLE,
                trial,
                "cannot be told apart: they differ by "
                        + Reasons.length(Placement.deviation(trial).max(), trial) + ", and the tolerance is "
                        + Reasons.length(Placement.tolerance(trial), trial));
    }

    private static Finding pair(Kind kind, Inspection trial, String message) {
        List<String> labels = Stream.of(trial.query.specimen.label(), trial.entry.label())
                .sorted()
                .toList();
        return new Finding(
                kind, labels.get(0), labels.get(1), null, labels.get(0) + " and " + labels.get(1) + " " + message);
    }

    /** From the largest gap between a sample and its nearest fellow. Null when no two samples are alike. */
    private static @Nullable Finding proposal(List<RigidEntry> samples) {
        Shortlist fellows = new Shortlist(samples, null);
        List<Inspection> nearest = samples.stream()
                .map(sample -> nearestFellow(sample, fellows))
                .filter(trial -> trial.holesAgree() && trial.max < OTHER_POSE * trial.query.boundary.diameter())
                .toList();
        if (nearest.isEmpty()) {
            return null;
        }
        Inspection widest = nearest.stream()
                .max(Comparator.comparingDouble(
                        trial -> Placement.deviation(trial).max()))
                .orElseThrow();
        double spread = Placement.deviation(widest).max();
        // Copies of one drawing say nothing about a camera's noise.
        double least = Math.max(widest.template.boundary.pixel, 0.002 * widest.template.boundary.diameter())
                * widest.template.unit;
        double tolerance = BigDecimal.valueOf(Math.max(least, HEADROOM * spread))
                .round(new MathContext(2, RoundingMode.UP))
                .doubleValue();
        String label = samples.get(0).label();
        return new Finding(
                Kind.TOLERANCE,
                label,
                null,
                tolerance,
                label + ": " + nearest.size() + " samples differ by up to " + Reasons.length(spread, widest)
                        + "; a tolerance of " + Reasons.length(tolerance, widest) + " is proposed (now "
                        + Reasons.length(Placement.tolerance(widest), widest) + ")");
    }

    private static Inspection nearestFellow(RigidEntry sample, Shortlist fellows) {
        Workpiece subject = new Workpiece(sample.specimen);
        KdTree.Order order = fellows.nearest(subject, subject.size);
        List<Inspection> trials = new ArrayList<>();
        while (trials.size() < SAMPLES && order.hasNext()) {
            RigidEntry fellow = fellows.entry(order.next());
            if (!fellow.equals(sample)) {
                PoseSearch pairing = new PoseSearch(subject, fellow, false);
                pairing.fit();
                trials.add(pairing.finish());
            }
        }
        return trials.stream()
                .min(Comparator.comparingDouble(trial -> trial.max))
                .orElseThrow();
    }
}
