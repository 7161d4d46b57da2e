package dev.shapeline.render.text;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Measurement;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The columns in which answers are shown to people. */
final class AnswerTable {
    private static final List<String> HEADER = List.of("ID", "VERDICT", "LABEL", "DEVIATION", "ANGLE", "NOTE");

    private static final MathContext DIGITS = new MathContext(3);

    private AnswerTable() {}

    static TextTable empty() {
        return new TextTable(HEADER, HEADER.size(), 8, "OUT_OF_TOLERANCE".length(), 12, 14, 6);
    }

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
        if (fit != null && posed && !fit.measurements().isEmpty()) {
            notes.add(fit.measurements().stream().map(AnswerTable::measured).collect(Collectors.joining(", ")));
        }
        return List.of(
                answer.id(),
                answer.verdict().name(),
                requireNonNullElse(answer.label(), "-"),
                fit != null && posed ? deviation(fit) : "-",
                fit != null && posed ? angle(fit.pose()) : "-",
                String.join("; ", notes));
    }

    private static String measured(Measurement taken) {
        return taken.name()
                + (taken.value() == null
                        ? " missing"
                        : String.format(Locale.ROOT, " %.3f%s", taken.value(), taken.ok() ? "" : " (out)"));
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
