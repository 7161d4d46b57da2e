package dev.shapeline.core.match.answer;

import dev.shapeline.core.inspect.Reasons;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A contour as parts that touch or overlap.
 *
 * @param unexplained the share of its boundary that belongs to no member
 */
public record Heap(List<Member> members, double unexplained) {

    /** What is in it, in words. */
    public String reason() {
        String parts = members.stream()
                .map(member -> member.verdict() == Verdict.MATCHED
                        ? String.valueOf(member.label())
                        : member.label() == null ? "perhaps " + member.entryId() : "a faulty " + member.label())
                .collect(Collectors.joining(", "));
        return "parts are touching: " + parts
                + (unexplained < 0.005 ? "" : "; " + Reasons.percent(unexplained) + " of the outline is unexplained");
    }
}
