package dev.shapeline.core.teach;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /** Samples that pass for each other are few while they are one, or no more than this share of the label. */
    private static final double FEW = 1.0 / 8;

    /** The last of some samples that vary lies beyond what the others teach. A flaw is this many limits deep. */
    private static final double PLAIN_FLAW = 1.5;

    /** Once this many others all pass for one of them, they have shown that the label does not vary. */
    private static final int STEADY = 7;

    /** The samples that a second look learns from. */
    private static final int MOST_OTHERS = 48;

    /** How many samples may be compared, and how many second looks taken. */
    record Effort(int samples, int secondLooks) {
        static final Effort NONE = new Effort(0, 0);
    }

    /** Samples that pass for the first of them. {@code unlike} is how that one fared against the earlier groups. */
    private record Group(List<Shape> samples, int form, Answer unlike) {
        Shape first() {
            return samples.get(0);
        }
    }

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
        if (forms <= MOST_FORMS) {
            lookAgain(effort.secondLooks());
        }
    }

    private void gather() {
        List<Shape> firsts = new ArrayList<>();
        Pipeline known = fitter.knowing(List.of());
        for (int i = 0; i < samples.size() && forms <= MOST_FORMS; i++) {
            Shape sample = samples.get(i);
            Answer answer = known.decide(sample);
            Group nearest = answer.candidates().isEmpty()
                    ? null
                    : groups.get(Integer.parseInt(answer.candidates().get(0).label()));
            if (nearest != null && (answer.verdict() == Verdict.MATCHED || answer.cause() == Cause.RIVAL)) {
                nearest.samples.add(sample);
            } else if (answer.verdict() != Verdict.INVALID) {
                // Each has a label of its own, so that none learns from another.
                firsts.add(bare(sample).withLabel(String.valueOf(groups.size())));
                groups.add(new Group(
                        new ArrayList<>(List.of(sample)),
                        nearest != null && resembles(answer) ? nearest.form : forms++,
                        answer));
                known = firsts.size() > MOST_OTHERS ? known : fitter.knowing(List.copyOf(firsts));
            }
        }
    }

    private void lookAgain(int looks) {
        List<Group> few = groups.stream()
                .filter(group -> group.samples.size() <= Math.max(1, FEW * samples.size()))
                .filter(group -> ofForm(group.form).size() - group.samples.size() >= Math.min(MANY, samples.size() - 1))
                .sorted(Comparator.comparingDouble(group -> -strain(group.unlike)))
                // Of two that differ, neither is the odd one.
                .limit(samples.size() == 2 ? 1 : looks)
                .toList();
        for (Group group : few) {
            List<Shape> others = groups.stream()
                    .filter(other -> other.form == group.form && !other.equals(group))
                    .flatMap(other -> other.samples.stream())
                    .filter(other -> !flawed.containsKey(other.id()))
                    .limit(MOST_OTHERS)
                    .map(Agreement::bare)
                    .toList();
            Answer answer = fitter.knowing(others).decide(group.first());
            if (resembles(answer)) {
                boolean steady = groups.stream()
                        .anyMatch(other ->
                                other.form == group.form && other.samples.size() >= Math.max(STEADY, others.size()));
                boolean plain = others.size() >= MANY && (steady || strain(answer) >= PLAIN_FLAW);
                String why = "it differs from "
                        + (others.size() == 1 ? others.get(0).id() : "the other samples of " + label()) + " ("
                        + answer.reason() + ")";
                group.samples.forEach(sample -> (plain ? flawed : odd).put(sample.id(), why));
            }
        }
        for (int form = 0; form < forms; form++) {
            List<String> ids = ofForm(form).stream().map(Shape::id).toList();
            long unlike = ids.stream()
                    .filter(id -> flawed.containsKey(id) || odd.containsKey(id))
                    .count();
            if (ids.size() - unlike < MANY * unlike) {
                ids.stream().filter(flawed::containsKey).forEach(id -> odd.put(id, flawed.remove(id)));
            }
        }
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
                    + " unlike shapes: that suits only the organic profile");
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
