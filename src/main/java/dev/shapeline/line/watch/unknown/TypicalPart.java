package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Unit;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.store.LineRecords;
import java.util.Comparator;
import java.util.List;

/**
 * The medoid of a group's latest parts: the one that most others fit, and most closely. A part with a flaw that is too small to
 * leave the group is never that one. One sample is taught and not several, as each would add its own faults to what passes.
 *
 * @param shape in the coordinates of the group's picture, and the same side up
 * @param parts how many were compared
 * @param flipped how many of them lay the other side up
 */
record TypicalPart(Shape shape, int parts, int flipped) {

    /** The share of the parts that must fit it. */
    private static final double AGREEING = 0.75;

    private record Trial(Query.Described part, long fitting, double deviations) {}

    /** Throws {@link IllegalArgumentException} when the parts are too few, or differ too much. */
    static TypicalPart of(UnknownGroup group, LineRecords records) {
        List<Query.Described> parts = group.samples().stream()
                .flatMap(where -> records.corrected(where).flatMap(Likeness::describe).stream())
                .toList();
        if (parts.size() < UnknownGroup.FEWEST_TO_TEACH) {
            throw new IllegalArgumentException(
                    "%s has %d parts whose contours Kafka still holds, and it takes %d to tell a good one: let more pass"
                            .formatted(group.group(), parts.size(), UnknownGroup.FEWEST_TO_TEACH));
        }
        Trial best = parts.stream()
                .map(part -> trial(part, parts))
                .min(Comparator.comparingLong((Trial one) -> -one.fitting()).thenComparingDouble(Trial::deviations))
                .orElseThrow();
        Pipeline picture = Likeness.of(List.of(group.picture()));
        Fit fit = picture.match(best.part()).fit();
        if (fit == null || (double) best.fitting() < AGREEING * parts.size()) {
            throw new IllegalArgumentException(
                    "only %d of the latest %d parts of %s are alike: teach good ones from a file"
                            .formatted(best.fitting(), parts.size(), group.group()));
        }
        long flipped = parts.stream()
                .map(part -> picture.match(part).fit())
                .filter(one -> one != null && one.pose().mirrored())
                .count();

        Similarity back = fit.pose().toSimilarity().inverse();
        Shape shape = Unit.kept(best.part().workpiece().specimen.shape()).withCapture(Capture.NONE);
        Double mmPerUnit = shape.mmPerUnit();
        return new TypicalPart(
                mmPerUnit == null
                        ? shape.moved(back.then(Similarity.of(fit.pose().scale(), 0, 0, 0, false)))
                        : shape.moved(back).withMmPerUnit(mmPerUnit * fit.pose().scale()),
                parts.size(),
                (int) flipped);
    }

    private static Trial trial(Query.Described part, List<Query.Described> all) {
        Pipeline taught = Likeness.of(List.of(part.workpiece().specimen.shape()));
        List<Answer> fitting = all.stream()
                .map(taught::match)
                .filter(answer -> answer.verdict() == Verdict.MATCHED)
                .toList();
        // Each deviation is in this part's own units, which differ from part to part when they have none in common.
        double unit = part.workpiece().size.unit().hasLength()
                ? 1
                : part.workpiece().boundary.radius();
        return new Trial(
                part,
                fitting.size(),
                fitting.stream()
                        .mapToDouble(answer ->
                                requireNonNull(answer.fit()).deviation().max() / unit)
                        .sum());
    }
}
