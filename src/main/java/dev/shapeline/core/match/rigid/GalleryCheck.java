package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.support.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** Signatures of look-alikes lie within this gap and this many tolerances. */
    private static final double LOOKALIKE_GAP = 0.03;

    private static final double LOOKALIKE_TOLERANCES = 3;

    /** Without a scale, a size ratio above this is worth a word. */
    private static final double OTHER_SIZE = 1.05;

    /** No tolerance below this share of the diameter is proposed. */
    private static final double TIGHTEST = 0.002;

    private final Templates templates = new Templates();
    private final Shortlist shortlist;

    private GalleryCheck(List<RigidEntry> entries) {
        shortlist = new Shortlist(entries, null);
    }

    /** The findings by kind and label, with each pair of labels named once a kind. Uses all cores. */
    public static List<Finding> of(Gallery gallery) {
        Map<String, List<Finding>> byView = new TreeMap<>();
        gallery.entries().stream()
                .map(GalleryCheck::viewOf)
                .filter(view -> !view.isEmpty())
                .distinct()
                .forEach(view -> byView.put(
                        view,
                        among(gallery.entries().stream()
                                .filter(entry ->
                                        viewOf(entry).isEmpty() || viewOf(entry).equals(view))
                                .toList())));
        if (byView.isEmpty()) {
            return among(gallery.entries());
        }
        List<Finding> all = new ArrayList<>();
        byView.forEach((view, findings) -> findings.stream()
                .filter(finding -> !isToldApart(finding, view, gallery, byView))
                .forEach(one -> all.add(new Finding(
                        one.kind(),
                        one.label(),
                        one.other(),
                        one.tolerance(),
                        "in the view " + view + ", " + one.message()))));
        all.sort(Comparator.comparing(Finding::kind).thenComparing(Finding::label));
        return all;
    }

    private static String viewOf(Specimen entry) {
        return requireNonNullElse(entry.shape().teaching().view(), "");
    }

    /** Whether another camera of the view's station does not confuse the two labels. */
    private static boolean isToldApart(Finding pair, String view, Gallery gallery, Map<String, List<Finding>> byView) {
        return pair.other() != null
                && gallery.stations().values().stream()
                        .filter(station -> station.cameras().contains(view))
                        .flatMap(station -> station.cameras().stream())
                        .map(byView::get)
                        .filter(Objects::nonNull)
                        .anyMatch(others -> others.stream()
                                .noneMatch(one ->
                                        one.label().equals(pair.label()) && Objects.equals(one.other(), pair.other())));
    }

    private static List<Finding> among(List<Specimen> specimens) {

        List<RigidEntry> entries =
                specimens.parallelStream().map(RigidEntry::new).toList();
        GalleryCheck check = new GalleryCheck(entries);
        Map<Finding, Finding> distinct = new TreeMap<>(Comparator.comparing(Finding::kind)
                .thenComparing(Finding::label)
                .thenComparing(finding -> String.valueOf(finding.other())));
        Stream.concat(
                        entries.parallelStream().flatMap(entry -> check.lookalikes(entry).stream()),
                        entries.stream().collect(Collectors.groupingBy(RigidEntry::label)).values().parallelStream()
                                .filter(samples -> samples.size() > 1)
                                .flatMap(samples -> Stream.ofNullable(check.proposal(samples))))
                .forEachOrdered(finding -> distinct.putIfAbsent(finding, finding));
        return List.copyOf(distinct.values());
    }

    private Template template(RigidEntry entry) {
        return templates.of(entry.specimen);
    }

    private List<Finding> lookalikes(RigidEntry entry) {
        Workpiece subject = new Workpiece(entry.specimen);
        double reach = LOOKALIKE_GAP
                + LOOKALIKE_TOLERANCES * templates.of(entry.specimen).tolerance(0);
        List<Finding> findings = new ArrayList<>();
        Shortlist.Reader list = shortlist.read(entry.features, false);
        for (int place = 0, tried = 0; tried < NEIGHBOURS && list.at(place) != null; place++) {
            Shortlist.Item item = requireNonNull(list.at(place));
            if (!item.entry().label().equals(entry.label())) {
                tried++;
                PoseSearch anySize = new PoseSearch(subject, entry.features, item.entry(), this::template, false);
                if (item.byBands() <= reach
                        && anySize.gap() <= reach
                        && anySize.fit().passes()) {
                    findings.add(resemblance(
                            anySize.best(),
                            new PoseSearch(subject, entry.features, item.entry(), this::template, true)));
                }
            }
        }
        return findings;
    }

    private static Finding resemblance(Inspection anySize, PoseSearch sized) {
        Workpiece subject = anySize.query;
        Template other = anySize.template;
        boolean sizeCounts = !subject.isOfFreeSize(other);
        Inspection fit = sizeCounts ? sized.fit() : anySize;
        double ratio = subject.size.length() / other.size.length() / anySize.pose.scale();
        String times = Numbers.brief(Math.max(ratio, 1 / ratio));
        if (!fit.passes()) {
            return pair(
                    Kind.ONLY_SIZE,
                    fit,
                    "differ only in size (" + times + " times): "
                            + (other.size.unit().isInPixels()
                                    ? "the camera must stay where it is"
                                    : "every query needs a true scale"));
        }
        if (fit.mirrored()) {
            return pair(Kind.ONLY_HAND, fit, "differ only in hand: one that lies flipped is sorted as the other");
        }
        if (!sizeCounts
                && subject.size.unit().equals(other.specimen.unit())
                && Math.max(ratio, 1 / ratio) > OTHER_SIZE) {
            return pair(
                    Kind.INDISTINGUISHABLE,
                    fit,
                    "differ only in size (" + times
                            + " times), which does not count for an entry that has no unit or fits at any size");
        }
        return pair(
                Kind.INDISTINGUISHABLE,
                fit,
                "cannot be told apart: they differ by "
                        + Reasons.length(fit.deviation().max(), fit) + ", and the tolerance is "
                        + Reasons.length(fit.limit(), fit));
    }

    private static Finding pair(Kind kind, Inspection fit, String message) {
        List<String> labels = Stream.of(fit.query.specimen.label(), fit.template.specimen.label())
                .sorted()
                .toList();
        return new Finding(
                kind, labels.get(0), labels.get(1), null, labels.get(0) + " and " + labels.get(1) + " " + message);
    }

    /** From the largest gap between a sample and its nearest fellow. Null when no two samples are alike. */
    private @Nullable Finding proposal(List<RigidEntry> samples) {
        Shortlist fellows = new Shortlist(samples, null);
        List<Inspection> nearest = samples.stream()
                .map(sample -> nearestFellow(sample, fellows))
                .filter(fit -> fit.holesAgree() && fit.max < OTHER_POSE * fit.query.boundary.diameter())
                .toList();
        if (nearest.isEmpty()) {
            return null;
        }
        Inspection widest = nearest.stream()
                .max(Comparator.comparingDouble(fit -> fit.deviation().max()))
                .orElseThrow();
        double spread = widest.deviation().max();
        // Copies of one drawing say nothing about a camera's noise.
        double least = Math.max(widest.template.boundary.pixel, TIGHTEST * widest.template.boundary.diameter())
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
                        + "; a tolerance of " + Reasons.length(tolerance, widest) + " is proposed"
                        + (widest.template.statesTolerance()
                                ? " (now " + Reasons.length(widest.limit(), widest) + ")"
                                : ". With none stated, a label learns a limit for each place from 3 samples on; stating one turns that off"));
    }

    private Inspection nearestFellow(RigidEntry sample, Shortlist fellows) {
        Workpiece subject = new Workpiece(sample.specimen);
        Shortlist.Reader list = fellows.read(sample.features, true);
        List<Inspection> fits = new ArrayList<>();
        for (int place = 0; fits.size() < SAMPLES && list.at(place) != null; place++) {
            RigidEntry fellow = requireNonNull(list.at(place)).entry();
            if (!fellow.equals(sample)) {
                PoseSearch search = new PoseSearch(subject, sample.features, fellow, this::template, true);
                search.fit();
                fits.add(search.finish());
            }
        }
        return fits.stream().min(Comparator.comparingDouble(fit -> fit.max)).orElseThrow();
    }
}
