package dev.shapeline.render.answer;

import dev.shapeline.support.TerminalText;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Lays out a stream of answers in columns. A column widens when it has to, and never narrows. */
final class AnswerTable {
    private static final List<String> HEADER = List.of("ID", "VERDICT", "LABEL", "DEVIATION", "ANGLE", "NOTE");
    private static final int WIDEST = 80;
    private static final MathContext DIGITS = new MathContext(3);

    private final int[] widths = {8, "OUT_OF_TOLERANCE".length(), 12, 14, 6};
    private final List<List<String>> rows = new ArrayList<>();
    private boolean started;

    static List<String> cells(Answer answer) {
        Fit fit = answer.fit();
        boolean posed = fit != null && answer.label() != null;
        List<String> notes = new ArrayList<>();
        if (fit != null && posed && fit.pose().mirrored()) {
            notes.add("flipped");
        }
        if (answer.reason() != null) {
            notes.add(answer.reason());
        }
        return List.of(
                TerminalText.line(answer.id()),
                answer.verdict().name(),
                answer.label() == null ? "-" : TerminalText.line(answer.label()),
                fit != null && posed ? deviation(fit) : "-",
                fit != null && posed ? angle(fit.pose()) : "-",
                TerminalText.line(String.join("; ", notes)));
    }

    void add(List<String> cells) {
        if (!started) {
            started = true;
            rows.add(HEADER);
        }
        rows.add(cells);
        for (int column = 0; column < widths.length; column++) {
            widths[column] =
                    Math.max(widths[column], Math.min(WIDEST, cells.get(column).length()));
        }
    }

    /** The text of the rows added since the last call. */
    String take() {
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                line.append(cell).append(" ".repeat(2 + Math.max(0, widths[column] - cell.length())));
            }
            text.append(line.append(row.get(widths.length)).toString().stripTrailing())
                    .append('\n');
        }
        rows.clear();
        return text.toString();
    }

    private static String deviation(Fit fit) {
        return rounded(fit.deviation().max()) + (fit.tolerance() == null ? "" : " / " + rounded(fit.tolerance()));
    }

    private static String angle(Pose pose) {
        return pose.symmetry() == 0 ? "-" : Double.toString(Math.round(pose.rotationDeg() * 10) / 10.0);
    }

    private static String rounded(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        return BigDecimal.valueOf(Math.rint(value * 1e6) / 1e6)
                .round(DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }
}
