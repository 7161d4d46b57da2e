package dev.shapeline.study.evaluate;

import dev.shapeline.render.svg.Markup;
import dev.shapeline.support.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** An evaluation as a summary for a terminal. */
public final class TextReport {
    private static final int MISTAKES = 8;
    private static final int WIDEST_CELL = 36;

    private TextReport() {}

    public static String of(Evaluation evaluation) {
        Results results = evaluation.results();
        List<String> blocks = new ArrayList<>();
        blocks.add(lines(List.of(evaluation.protocol(), evaluation.settings())));
        blocks.add(table(FigureTable.figures(results)));
        if (results instanceof Score score) {
            blocks.add(table(FigureTable.mistakes(score.confusion(), MISTAKES)));
            blocks.add(table(FigureTable.sweep(score.sweep())));
        } else {
            blocks.add(table(FigureTable.ranks((Retrieval) results)));
        }
        blocks.add(lines(results.notes()));
        blocks.add(lines(evaluation.gates().stream()
                .map(gate -> (gate.passes(results) ? "PASS  " : "FAIL  ") + gate.describe(results))
                .toList()));
        blocks.removeIf(String::isEmpty);
        return String.join("\n\n", blocks);
    }

    private static String lines(List<String> lines) {
        return String.join("\n", lines.stream().map(TerminalText::line).toList());
    }

    private static String table(FigureTable table) {
        int[] widths = new int[table.rows().get(0).size()];
        for (List<String> row : table.rows()) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], cell(row.get(i)).length());
            }
        }
        StringJoiner text = new StringJoiner("\n");
        for (List<String> row : table.rows()) {
            StringJoiner line = new StringJoiner("   ");
            for (int i = 0; i < widths.length; i++) {
                String cell = cell(row.get(i));
                String padding = " ".repeat(widths[i] - cell.length());
                line.add(i < table.names() ? cell + padding : padding + cell);
            }
            text.add(line.toString().stripTrailing());
        }
        return table.isEmpty() ? "" : text.toString();
    }

    private static String cell(String text) {
        return Markup.shorten(TerminalText.line(text), WIDEST_CELL);
    }
}
