package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.study.replay.Changes;
import dev.shapeline.study.replay.Replayed;
import dev.shapeline.support.TerminalText;
import dev.shapeline.line.kafka.wire.MatchEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Shows the decisions that a replay changes. Rows are printed as they come, so a column widens when it has to. */
final class DiffTable {
    private static final List<String> HEADER = List.of("ID", "PLACE", "RECORDED", "REPLAYED", "NOTE");
    private static final int WIDEST = 60;

    private final int[] widths = {12, 9, 28, 28};
    private boolean started;

    /** The cells of a changed decision. */
    static List<String> row(Replayed changed) {
        return List.of(
                TerminalText.line(changed.answer().id()),
                changed.event().source().place(),
                decision(requireNonNull(changed.recorded()).answer()),
                decision(changed.answer()),
                TerminalText.line(requireNonNullElse(changed.answer().reason(), "")));
    }

    /** The JSON fields beside the answer of a changed decision. */
    static Map<String, Object> extras(Replayed changed) {
        MatchEvent event = requireNonNull(changed.recorded());
        Map<String, Object> recorded = new LinkedHashMap<>();
        recorded.put("verdict", event.answer().verdict().name());
        if (event.answer().label() != null) {
            recorded.put("label", event.answer().label());
        }
        recorded.put("galleryRevision", event.galleryRevision());
        Map<String, Object> extras = new LinkedHashMap<>(changed.event().extras());
        extras.put("recorded", recorded);
        return extras;
    }

    void print(List<String> row) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] =
                    Math.max(widths[column], Math.min(WIDEST, row.get(column).length()));
        }
        String layout = "%-" + widths[0] + "s  %-" + widths[1] + "s  %-" + widths[2] + "s  %-" + widths[3] + "s  %s";
        if (!started) {
            started = true;
            Listing.line(String.format(layout, HEADER.toArray()));
        }
        Listing.line(String.format(layout, row.toArray()).stripTrailing());
    }

    /** The lines of the summary by label. */
    static List<String> summary(Changes changes) {
        List<String> lines = new ArrayList<>();
        List<Changes.Row> rows = changes.rows();
        if (!rows.isEmpty()) {
            int width = rows.stream().mapToInt(row -> label(row).length()).reduce("LABEL".length(), Math::max);
            String layout = "%-" + Math.min(width, WIDEST) + "s  %-16s  %8s  %8s  %7s  %7s  %14s";
            lines.add("");
            lines.add(String.format(
                    layout, "LABEL", "VERDICT", "RECORDED", "REPLAYED", "GAINED", "LOST", "FROM OTHER BIN"));
            rows.forEach(row -> lines.add(String.format(
                    Locale.ROOT,
                    layout,
                    label(row),
                    row.verdict(),
                    row.recorded(),
                    row.replayed(),
                    row.gained(),
                    row.lost(),
                    row.rebinned())));
        }
        lines.add(changes.changed() + " of " + changes.compared() + " decisions changed");
        return lines;
    }

    private static String label(Changes.Row row) {
        return TerminalText.line(requireNonNullElse(row.label(), "-"));
    }

    private static String decision(Answer answer) {
        return answer.verdict() + (answer.label() == null ? "" : " " + TerminalText.line(answer.label()));
    }
}
