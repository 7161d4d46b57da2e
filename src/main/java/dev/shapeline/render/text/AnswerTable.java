package dev.shapeline.render.text;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns in which answers are shown to people. */
final class AnswerTable {
    private static final List<String> HEADER = List.of("ID", "VERDICT", "LABEL", "DEVIATION", "ANGLE", "NOTE");

    private AnswerTable() {}

    static TextTable empty() {
        return new TextTable(HEADER, HEADER.size(), 8, "OUT_OF_TOLERANCE".length(), 12, 14, 6);
    }

    /** The contour's row, and under it one for each member of a heap. */
    static List<List<String>> rows(Answer answer) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(cells(answer.id(), answer.verdict(), answer.label(), answer.cause(), note(answer), answer.fit()));
        for (Member member : answer.members()) {
            rows.add(cells(
                    answer.id() + "#" + rows.size(),
                    member.verdict(),
                    member.label(),
                    member.cause(),
                    member.reason(),
                    member.fit()));
        }
        return rows;
    }

    private static @Nullable String note(Answer answer) {
        if (answer.recipe() == null || answer.verdict() != Verdict.MATCHED) {
            return answer.reason();
        }
        return answer.bin() == 0 ? "bin 0: not in the recipe " + answer.recipe() : "bin " + answer.bin();
    }

    private static List<String> cells(
            String id,
            Verdict verdict,
            @Nullable String label,
            @Nullable Cause cause,
            @Nullable String reason,
            @Nullable Fit fit) {
        boolean posed = fit != null && label != null;
        List<String> notes = new ArrayList<>();
        if (fit != null && posed && fit.pose().mirrored()) {
            notes.add("flipped");
        }
        if (reason != null) {
            notes.add(reason);
        }
        if (fit != null && posed && !fit.measurements().isEmpty()) {
            notes.add(fit.measurements().stream().map(AnswerTable::measured).collect(Collectors.joining(", ")));
        }
        return List.of(
                id,
                verdict.name(),
                requireNonNullElse(label, "-"),
                fit != null && posed && Cause.leavesADeviation(cause) ? deviation(fit) : "-",
                fit != null && posed ? angle(fit.pose()) : "-",
                String.join("; ", notes));
    }

    private static String measured(Measurement taken) {
        return taken.name()
                + (taken.value() == null
                        ? " missing"
                        : " " + Numbers.measured(taken.value(), taken.ok()) + (taken.ok() ? "" : " (out)"));
    }

    private static String deviation(Fit fit) {
        if (fit.tolerance() == null) {
            return Numbers.brief(fit.deviation().max());
        }
        Numbers.Pair gap = Numbers.against(fit.deviation().max(), fit.tolerance());
        return gap.value() + " / " + gap.limit();
    }

    private static String angle(Pose pose) {
        return pose.symmetry() == 0 ? "-" : Numbers.degrees(pose.rotationDeg());
    }
}
