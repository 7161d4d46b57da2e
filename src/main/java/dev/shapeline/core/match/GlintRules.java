package dev.shapeline.core.match;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Glints;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Decides a part with holes where some labels take holes for glints. Its label is not known yet, so it is decided under each rule, the
 * strictest first. An answer stands only if its own entry has that rule.
 */
final class GlintRules {
    private final Gallery gallery;
    private final double[] rules;

    GlintRules(Gallery gallery) {
        this.gallery = gallery;
        rules =
                gallery.entries().parallelStream()
                        .map(entry -> Glints.ruleOf(entry.shape()))
                        .collect(Collectors.toSet())
                        .stream()
                        .mapToDouble(rule -> rule)
                        .sorted()
                        .toArray();
    }

    boolean bearOn(Specimen query) {
        return rules.length > 0
                && rules[rules.length - 1] > 0
                && !query.silhouette().holes().isEmpty();
    }

    Answer decide(Specimen query, Function<Shape, Answer> decide) {
        List<Answer> standing = new ArrayList<>();
        List<Answer> all = new ArrayList<>();
        Shape last = null;
        for (double rule : rules) {
            Shape seen = Glints.without(rule, query.shape(), query.silhouette());
            if (seen.equals(last)) {
                continue;
            }
            last = seen;
            Answer answer = decide.apply(seen);
            Shape entry = answer.firstEntry(gallery);
            if (entry != null
                    && !seen.equals(Glints.without(Glints.ruleOf(entry), query.shape(), query.silhouette()))) {
                all.add(answer);
                continue;
            }
            // A faulty part of a label whose holes count must not go on to pass as a solid one.
            if (answer.verdict() == Verdict.MATCHED
                    || (entry != null && !entry.holes().isEmpty() && resembles(answer))) {
                return answer;
            }
            standing.add(answer);
        }
        return standing.stream()
                .max(Comparator.comparing(GlintRules::resembles))
                .orElseGet(() -> unsettled(all));
    }

    /** Says so where a part's extra holes or its flaws may come from the light. */
    Answer explained(Specimen query, Answer answer) {
        Shape entry = answer.cause() == Cause.HOLES || answer.cause() == Cause.FLAW ? answer.firstEntry(gallery) : null;
        Tracing tracing = entry == null ? null : entry.teaching().tracing();
        if (entry == null || tracing == null || !tracing.isFrontLit()) {
            return answer;
        }
        if (answer.cause() == Cause.FLAW) {
            return answer.advising(
                    "if match --overlay shows a shadow or a glint there, soften the light or teach samples that have one");
        }
        return Glints.without(tracing.glints(), query.shape(), query.silhouette())
                                .holes()
                                .size()
                        > entry.holes().size()
                ? answer.advising("if that is a glint, teach the label again with samples that glint")
                : answer;
    }

    /** Each rule has led to a label with another. */
    private static Answer unsettled(List<Answer> answers) {
        return answers.stream()
                .filter(answer -> answer.verdict() != Verdict.MATCHED)
                .findFirst()
                .orElseGet(() -> Answer.refusal(
                        answers.get(0).id(),
                        Verdict.UNKNOWN,
                        Cause.HOLES,
                        "it has holes that may be glints, and which label fits depends on that"));
    }

    private static boolean resembles(Answer answer) {
        return answer.verdict() == Verdict.OUT_OF_TOLERANCE || answer.cause() == Cause.HOLES;
    }
}
