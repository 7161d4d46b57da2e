package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.match.rigid.SampleMap;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Tracing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the samples of one label agree. A first pass gathers those that pass for each other as they are. Those that few are like get
 * a second look: each is decided as a part by all the others, with the limits that these teach. So samples may vary as much as they
 * like in a feature, as long as many of them do.
 */
final class Agreement {
    /** More forms than a rigid part has ways to rest. */
    private static final int MOST_FORMS = 6;

    /** It takes this many that agree to call another flawed, and as many for each further one. */
    private static final int MANY = 3;

    /** Two that pass for each other are few among this many. Three are a way of resting, as bolts that lean on their heads are. */
    private static final int PAIR_IS_FEW = 16;

    /** The last of some samples that vary lies beyond what the others teach. A flaw is this many limits deep. */
    private static final double PLAIN_FLAW = 1.5;

    /** Two that agree say less of how a label varies, so beside them a flaw is twice as deep. */
    private static final double GROSS_FLAW = 2 * PLAIN_FLAW;

    /** A lesser flaw counts where this many others show that the label does not vary: they lie within half its depth of each other. */
    private static final int STEADY = 5;

    /** The samples that a second look learns from, and the groups that the first pass tells apart. */
    private static final int MOST_OTHERS = 24;

    /** Second looks in a form whose samples mostly differ. If half of them find a flaw, its samples do not agree. */
    private static final int LOOKS_AMONG_UNLIKE = 6;

    /** How many samples may be compared, and how many second looks taken. */
    record Effort(int samples, int secondLooks) {
        static final Effort NONE = new Effort(0, 0);
    }

    /** Samples that pass for the first of them, and the share of its limits that each of the later ones takes. */
    private record Group(List<Shape> samples, List<Double> strains, int form) {
        Shape first() {
            return samples.get(0);
        }
    }

    /** Samples that deserve a second look, and how many limits they are off their nearest fellow. */
    private record Suspect(List<Shape> samples, double strain) {}

    private final Fitter fitter;
    private final List<Shape> samples;
    private final List<Group> groups = new ArrayList<>();
    private final Map<String, String> flawed = new LinkedHashMap<>();

    /** Those that differ, though not plainly enough to be left out. */
    private final Map<String, String> odd = new LinkedHashMap<>();

    private int forms;

    Agreement(Fitter fitter, List<Shape> samples, Effort effort) {
        this.fitter = fitter;
        this.samples = samples;
        gather();
        for (int form = 0; form < forms && forms <= MOST_FORMS; form++) {
            lookAgain(form, effort.secondLooks());
        }
    }

    private void gather() {
        Pipeline known = fitter.knowing(List.of());
        for (int i = 0; i < samples.size() && forms <= MOST_FORMS; i++) {
            Shape sample = samples.get(i);
            Answer answer = known.decide(sample);
            Group nearest = answer.candidates().isEmpty()
                    ? null
                    : groups.get(Integer.parseInt(answer.candidates().get(0).label()));
            if (nearest != null && (answer.verdict() == Verdict.MATCHED || answer.cause() == Cause.RIVAL)) {
                nearest.samples.add(sample);
                nearest.strains.add(strain(answer));
            } else if (answer.verdict() != Verdict.INVALID) {
                int form = nearest != null && resembles(answer) ? nearest.form : forms++;
                groups.add(new Group(new ArrayList<>(List.of(sample)), new ArrayList<>(), form));
                known = groups.size() > MOST_OTHERS ? known : firsts(group -> true);
            }
        }
    }

    /** Knows the first sample of some groups. Each has its group's number as its label, so that none learns from another. */
    private Pipeline firsts(Predicate<Group> chosen) {
        return fitter.knowing(IntStream.range(0, groups.size())
                .filter(i -> chosen.test(groups.get(i)))
                .limit(MOST_OTHERS)
                .mapToObj(i -> bare(groups.get(i).first()).withLabel(String.valueOf(i)))
                .toList());
    }

    private void lookAgain(int form, int mostLooks) {
        List<Group> own = groups.stream().filter(group -> group.form == form).toList();
        int count = ofForm(form).size();

        boolean unlike = 2 * own.size() > count;
        boolean twoAgainstOne = count == 3 && own.size() == 2;
        // Of two that differ, neither is the odd one.
        int looks = Math.min(count == 2 ? 1 : mostLooks, unlike ? LOOKS_AMONG_UNLIKE : count);
        Map<String, String> plain = new LinkedHashMap<>();
        Map<String, String> slight = new LinkedHashMap<>();
        boolean askedOfLint = false;
        for (Suspect suspect : suspects(own, count).limit(looks).toList()) {
            // One of every group comes first, so that whatever is like the suspect is among them.
            List<Shape> others = Stream.concat(own.stream().map(Group::first), ofForm(form).stream())
                    .filter(other -> !suspect.samples.contains(other))
                    .distinct()
                    .limit(MOST_OTHERS)
                    .map(Agreement::bare)
                    .toList();
            Answer answer = fitter.knowing(others).decide(suspect.samples.get(0));
            int size = suspect.samples.size();
            boolean isPlain = resembles(answer)
                    && size <= (count < PAIR_IS_FEW ? 1 : 2)
                    && (twoAgainstOne
                            ? strain(answer) >= GROSS_FLAW
                            : others.size() >= MANY
                                    && (strain(answer) >= PLAIN_FLAW
                                            || areSteadyAtFlaw(others, suspect.samples.get(0), answer)));
            String why =
                    "it differs from " + (others.size() == 1 ? others.get(0).id() : "the other samples of " + label())
                            + " (" + answer.reason() + ")";
            if (isPlain) {
                suspect.samples.forEach(sample -> plain.put(sample.id(), why));
            } else if (resembles(answer) && suspect.strain > 1) {
                slight.put(suspect.samples.get(0).id(), why + (size > 1 ? ", and so do " + (size - 1) + " more" : ""));
            } else if (!askedOfLint && suspect.strain > 1 && answer.verdict() == Verdict.MATCHED) {
                askedOfLint = true;
                noteLint(suspect.samples.get(0), others);
            }
        }
        int found = plain.size() + slight.size();
        boolean agree = twoAgainstOne
                || (count - plain.size() >= MANY * plain.size() && !(unlike && found > 1 && 2 * found > looks));
        (agree ? flawed : odd).putAll(plain);
        odd.putAll(slight);
    }

    /** Three samples with burrs look like three with lint, and each excuses the others. Only the user can tell which they are. */
    private void noteLint(Shape sample, List<Shape> others) {
        Tracing tracing = sample.teaching().tracing();
        if (tracing == null || !tracing.isFrontLit()) {
            return;
        }
        List<Shape> silhouettes = others.stream()
                .map(other -> other.withTeaching(other.teaching().withTracing(tracing.withStep(0))))
                .toList();
        Answer answer = fitter.knowing(silhouettes).decide(sample);
        if (answer.cause() == Cause.FLAW) {
            odd.put(
                    sample.id(),
                    "it has a flaw (" + answer.reason()
                            + "), which is taken for lint or a glint at any place, since other samples of " + label()
                            + " have the like");
        }
    }

    private boolean areSteadyAtFlaw(List<Shape> others, Shape suspect, Answer answer) {
        if (others.size() < STEADY || suspect.camera() != null) {
            return false;
        }
        Deviation flaw = requireNonNull(answer.fit()).deviation();
        DoubleSummaryStatistics edges = new DoubleSummaryStatistics();
        for (int i = 0; i < STEADY; i++) {
            Shape other = others.get(i * others.size() / STEADY);
            Similarity map = SampleMap.between(other, suspect);
            if (map == null) {
                return false;
            }
            Silhouette laid = Silhouette.of(other.withFrame(null).moved(map));
            EdgeIndex.Cursor cursor = EdgeIndex.of(
                            Stream.concat(Stream.of(laid.outline()), laid.holes().stream())
                                    .toList(),
                            false)
                    .cursor();
            cursor.settle(flaw.x(), flaw.y());
            edges.accept(cursor.distance * requireNonNullElse(suspect.mmPerUnit(), 1.0));
        }
        return 2 * (edges.getMax() - edges.getMin()) < flaw.max();
    }

    /** The most unlike first: the groups of few, and in a large group the one that fits its first worst, or else that first. */
    private Stream<Suspect> suspects(List<Group> own, int count) {
        List<Suspect> suspects = new ArrayList<>();
        for (Group group : own) {
            int size = group.samples.size();
            if (size < count && (size == 1 || count - size >= MANY * size) && suspects.size() < 2 * MOST_OTHERS) {
                Answer nearest = firsts(other -> other.form == group.form && !other.equals(group))
                        .decide(group.first());
                suspects.add(new Suspect(group.samples, strain(nearest)));
            } else if (size > STEADY) {
                // Many samples teach tighter limits than one, so a small flaw may have passed for the first, or be on
                // it.
                double worst = Collections.max(group.strains);
                double median = group.strains.stream().sorted().toList().get(size / 2);
                Shape sample = worst > PLAIN_FLAW * median
                        ? group.samples.get(1 + group.strains.indexOf(worst))
                        : group.first();
                suspects.add(new Suspect(List.of(sample), Math.min(1, worst)));
            }
        }
        return suspects.stream().sorted(Comparator.comparingDouble(suspect -> -suspect.strain));
    }

    /** The ids of the flawed ones among many that agree, each with the reason. */
    Map<String, String> flawed() {
        return flawed;
    }

    /** The same for mirror images, where the label tells its sides apart: of a drawing, or else of most samples of their form. */
    Map<String, String> flipped() {
        Map<String, String> flipped = new LinkedHashMap<>();
        for (int form = 0; form < forms && samples.stream().anyMatch(LabelRules::tellsSidesApart); form++) {
            List<Shape> alike = ofForm(form);
            Shape first = alike.stream()
                    .filter(sample -> !Fitter.isTrace(sample))
                    .findFirst()
                    .orElse(alike.get(0));
            Set<Shape> mirrored = new HashSet<>(fitter.lyingFlipped(alike, List.of(first)));
            boolean firstIsRight = 2 * mirrored.size() <= alike.size() || !Fitter.isTrace(first);
            alike.stream()
                    .filter(sample -> mirrored.contains(sample) == firstIsRight)
                    .forEach(sample ->
                            flipped.put(sample.id(), "it lies flipped, and " + label() + " tells its two sides apart"));
        }
        return flipped;
    }

    /** What to know of the samples that are taught. */
    List<String> warnings(Set<String> leftOut) {
        if (forms > MOST_FORMS) {
            return List.of("the label " + label() + " has more than " + MOST_FORMS
                    + " unlike shapes: "
                    + (samples.stream()
                                    .anyMatch(one -> one.teaching().tracing() != null
                                            && one.teaching().tracing().isFrontLit())
                            ? "for a rigid part, shadows or glints are being traced. Look at the outlines with --show-taught, and soften the light"
                            : "that suits only the organic profile"));
        }
        List<String> warnings = new ArrayList<>();
        List<String> kinds = IntStream.range(0, forms)
                .mapToObj(form -> ofForm(form).stream()
                        .map(Shape::id)
                        .filter(id -> !leftOut.contains(id))
                        .toList())
                .filter(ids -> !ids.isEmpty())
                .map(ids -> ids.get(0) + (ids.size() == 1 ? "" : " and " + (ids.size() - 1) + " like it"))
                .toList();
        if (kinds.size() > 1) {
            boolean measured =
                    samples.stream().anyMatch(one -> !one.teaching().measures().isEmpty());
            warnings.add("the label " + label() + " has " + kinds.size() + " unlike shapes, and each will be sorted as "
                    + label()
                    + ": " + String.join("; ", kinds) + ". Leave out any that is not this part lying another way"
                    + (measured
                            ? ". Parts that are unlike every sample with measures get no bin, unless their sample is taught as ungauged"
                            : ""));
        }
        Stream.concat(flawed.entrySet().stream(), odd.entrySet().stream())
                .filter(one -> !leftOut.contains(one.getKey()))
                .forEach(one -> warnings.add(one.getKey() + " is taught, though " + one.getValue()
                        + ". Parts like it will pass: leave it out if it is not a good one"));
        return warnings;
    }

    private List<Shape> ofForm(int form) {
        return groups.stream()
                .filter(group -> group.form == form)
                .flatMap(group -> group.samples.stream())
                .toList();
    }

    private String label() {
        return samples.get(0).labelOrId();
    }

    /** Whether it is turned away as a faulty part of its first candidate, and not as another shape. */
    private static boolean resembles(Answer answer) {
        return answer.verdict() == Verdict.OUT_OF_TOLERANCE
                || answer.cause() == Cause.HOLES
                || answer.cause() == Cause.WRONG_SIZE;
    }

    /** How many limits it is off. */
    private static double strain(Answer answer) {
        Fit fit = answer.fit();
        return fit == null || fit.tolerance() == null || answer.cause() == Cause.HOLES
                ? Double.MAX_VALUE
                : fit.deviation().max() / fit.tolerance();
    }

    /** With only those rules that bear on its form. */
    private static Shape bare(Shape sample) {
        return sample.withTeaching(sample.teaching()
                .withRejectFlipped(false)
                .withFlippedLabel(null)
                .withMeasures(List.of()));
    }
}
