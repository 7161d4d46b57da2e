package dev.shapeline.study.evaluate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts the contours of parts that touch, and scores their members where the truth is written {@code a+b+c}. */
final class HeapCounts {
    private final Map<Verdict, Long> members = new EnumMap<>(Verdict.class);
    private long heaps;
    private long found;
    private long missed;
    private long wrong;

    void add(Observation seen) {
        List<Member> listed = seen.answer().members();
        heaps += listed.isEmpty() ? 0 : 1;
        listed.forEach(member -> members.merge(member.verdict(), 1L, Long::sum));
        // A taught label may have a plus of its own.
        if (!seen.taught() && seen.truth().contains("+")) {
            List<String> present = Stream.of(seen.truth().split("\\+", -1))
                    .map(String::strip)
                    .collect(Collectors.toCollection(ArrayList::new));
            for (Member member : listed) {
                if (member.verdict() == Verdict.MATCHED) {
                    boolean right = present.remove(member.label());
                    found += right ? 1 : 0;
                    wrong += right ? 0 : 1;
                }
            }
            missed += present.size();
        }
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (heaps > 0) {
            notes.add(members.entrySet().stream()
                    .map(count -> count.getValue() + " " + count.getKey())
                    .collect(Collectors.joining(
                            ", ", "Contours of parts that touch: " + heaps + ". Their members: ", ".")));
        }
        if (found + missed > 0) {
            notes.add("Members against labels such as a+b: " + found + " found, " + missed + " missed, " + wrong
                    + " wrong.");
        }
        return notes;
    }

    void describe(ObjectNode node) {
        node.put("contours", heaps).put("found", found).put("missed", missed).put("wrong", wrong);
        ObjectNode byVerdict = node.putObject("members");
        members.forEach((verdict, count) -> byVerdict.put(verdict.name(), count));
    }
}
