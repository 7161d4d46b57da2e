package dev.shapeline.study.replay;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.MatchEvent;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A contour that has been decided again.
 *
 * @param stored the contour as it lay in its topic
 * @param pipeline what has now decided it
 * @param recorded the line's answer, if there is one and the replay was to look for it
 * @param rebinned for one view of a part, which has no bin itself: whether a label that it may be has another bin than it had
 */
public record Replayed(
        ConsumerRecord<byte[], byte[]> stored,
        Shape shape,
        MatchEvent event,
        Pipeline pipeline,
        @Nullable MatchEvent recorded,
        boolean rebinned) {

    public Answer answer() {
        return event.answer();
    }

    /** The first version of the algorithm whose answers name the members of a heap. */
    private static final int FIRST_WITH_MEMBERS = 2;

    /** Whether the bin, a verdict or a label, the members' included, is not the recorded one. False when none was recorded. */
    public boolean isChanged() {
        if (recorded == null) {
            return false;
        }
        Answer then = recorded.answer();
        return then.verdict() != answer().verdict()
                || rebinned
                || !Objects.equals(recorded.viewOf(), event.viewOf())
                || then.bin() != answer().bin()
                || !Objects.equals(then.label(), answer().label())
                || (then.algorithm() >= FIRST_WITH_MEMBERS && !members(then).equals(members(answer())));
    }

    /** Whether a gate would send it elsewhere than it did. Where neither answer has a recipe, each label is a bin. A view counts if its part may go elsewhere. */
    public boolean changesBin() {
        if (recorded == null) {
            return false;
        }
        Answer then = recorded.answer();
        if (recorded.viewOf() != null || event.viewOf() != null) {
            return rebinned
                    || !Objects.equals(recorded.viewOf(), event.viewOf())
                    || !Objects.equals(sortedAs(then), sortedAs(answer()))
                    || (then.verdict() == Verdict.AMBIGUOUS) != (answer().verdict() == Verdict.AMBIGUOUS);
        }
        boolean byBins = then.recipe() != null || answer().recipe() != null;
        return byBins ? then.bin() != answer().bin() : !Objects.equals(sortedAs(then), sortedAs(answer()));
    }

    private static @Nullable String sortedAs(Answer answer) {
        return answer.verdict() == Verdict.MATCHED ? answer.label() : null;
    }

    /** What was decided of each member of a heap, in an order that does not depend on which was found first. */
    static List<String> members(Answer answer) {
        return answer.members().stream()
                .map(member -> member.verdict() == Verdict.MATCHED
                        ? String.valueOf(member.label())
                        : member.verdict() + (member.label() == null ? "" : " " + member.label()))
                .sorted()
                .toList();
    }
}
