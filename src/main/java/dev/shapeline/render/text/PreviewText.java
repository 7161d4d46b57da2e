package dev.shapeline.render.text;

import dev.shapeline.core.teach.Differences;
import dev.shapeline.core.teach.Effect;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Preview;
import dev.shapeline.core.teach.Review;
import dev.shapeline.support.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a change does, for a terminal. Its warnings are left to the caller. */
public final class PreviewText {
    private PreviewText() {}

    /** {@code inFull} also names what is taught, and the comparisons that had no parts. */
    public static List<String> of(Preview preview, boolean inFull) {
        Review review = preview.review();
        List<String> lines = new ArrayList<>();
        if (inFull) {
            lines.add("On revision " + review.base() + ": "
                    + (review.changesNothing()
                            ? "the line is like that already"
                            : review.change().note()));
            Lesson.byLabel(review.change().taught().stream())
                    .forEach((label, entries) -> lines.add("It teaches " + label + " from "
                            + (entries.size() == 1 ? entries.get(0).id() : entries.size() + " samples")));
        }
        Stream.concat(review.losses().stream(), review.facts().stream())
                .forEach(said -> lines.add(said.startsWith("it ") ? "I" + said.substring(1) : said));
        comparison("Recent parts", preview.recent(), inFull && !review.changesNothing(), lines);
        comparison("Taught samples", preview.samples(), false, lines);
        return lines.stream().map(TerminalText::line).toList();
    }

    private static void comparison(String title, Differences found, boolean evenIfNone, List<String> lines) {
        if (found.available() > 0 || evenIfNone) {
            int left = found.available() - found.compared();
            lines.add(title + ": " + found.changed() + " of " + found.compared() + " get another answer"
                    + (left > 0 ? ", and there was no time for " + left + " more" : ""));
        }
        for (Differences.Move move : found.moves()) {
            lines.add("  %d %s: %s -> %s, such as %s"
                    .formatted(
                            move.count(),
                            words(move.effect()),
                            outcome(move.before()),
                            outcome(move.after()),
                            move.examples().get(0).query().id()));
        }
    }

    private static String words(Effect effect) {
        return switch (effect) {
            case OTHER_BIN -> "GO TO ANOTHER BIN";
            case FLAW_PASSES -> "WERE TURNED AWAY, AND PASS";
            case TURNED_AWAY -> "were sorted, and are turned away";
            case SORTED -> "are sorted from now on";
            case SAME_BIN -> "keep their bin";
        };
    }

    private static String outcome(Effect.Outcome outcome) {
        return outcome.verdict()
                + (outcome.label() == null ? "" : " " + outcome.label())
                + (outcome.binned() ? " (bin " + outcome.bin() + ")" : "");
    }
}
