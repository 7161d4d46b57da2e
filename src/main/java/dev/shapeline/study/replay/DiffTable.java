package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.text.TextTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Shows the decisions that a replay changes. */
public final class DiffTable {
    private static final List<String> HEADER = List.of("ID", "PLACE", "RECORDED", "REPLAYED", "NOTE");

    private DiffTable() {}

    public static TextTable empty() {
        return new TextTable(HEADER, HEADER.size(), 12, 9, 28, 28);
    }

    /** The cells of a changed decision. */
    public static List<String> row(Replayed changed) {
        return List.of(
                changed.answer().id(),
                changed.event().source().place(),
                decision(requireNonNull(changed.recorded()).answer()),
                decision(changed.answer()),
                requireNonNullElse(changed.answer().reason(), ""));
    }

    /** The JSON fields beside the answer of a changed decision. */
    public static Map<String, Object> extras(Replayed changed) {
        MatchEvent event = requireNonNull(changed.recorded());
        Map<String, Object> recorded = new LinkedHashMap<>();
        recorded.put("verdict", event.answer().verdict().name());
        if (event.answer().label() != null) {
            recorded.put("label", event.answer().label());
        }
        if (!event.answer().members().isEmpty()) {
            recorded.put("members", Replayed.members(event.answer()));
        }
        recorded.put("bin", event.answer().bin());
        recorded.put("galleryRevision", event.galleryRevision());
        Map<String, Object> extras = new LinkedHashMap<>(changed.event().extras());
        extras.put("recorded", recorded);
        return extras;
    }

    /** The lines of the summary by label. */
    public static List<String> summary(Changes changes) {
        TextTable table = new TextTable(
                List.of("LABEL", "VERDICT", "RECORDED", "REPLAYED", "GAINED", "LOST", "FROM OTHER BIN"), 2);
        for (Changes.Row row : changes.rows()) {
            table.add(Stream.<Object>of(
                            requireNonNullElse(row.label(), "-"),
                            row.verdict(),
                            row.recorded(),
                            row.replayed(),
                            row.gained(),
                            row.lost(),
                            row.rebinned())
                    .map(String::valueOf)
                    .toList());
        }
        List<String> lines = new ArrayList<>(table.take());
        if (!lines.isEmpty()) {
            lines.add(0, "");
        }
        lines.add(changes.changed() + " of " + changes.compared() + " decisions changed");
        return lines;
    }

    private static String decision(Answer answer) {
        List<String> members = Replayed.members(answer);
        return answer.verdict()
                + (answer.label() == null ? "" : " " + answer.label())
                + (answer.bin() == 0 ? "" : ", bin " + answer.bin())
                + (members.isEmpty() ? "" : " " + members);
    }
}
