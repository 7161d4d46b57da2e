package dev.shapeline.study.evaluate;

import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.text.TextTable;
import dev.shapeline.support.TerminalText;
import java.util.ArrayList;
import java.util.List;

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

            blocks.add(table(FigureTable.confused(score.confusedLabels(), MISTAKES)));
            blocks.add(table(FigureTable.falseRejects(score.confusion(), MISTAKES)));
            for (Sweep.Setting setting : Sweep.Setting.values()) {
                blocks.add(table(FigureTable.sweep(setting, score.sweep(setting))));
            }
        } else if (results instanceof Retrieval retrieval) {
            blocks.add(table(FigureTable.ranks(retrieval)));
        } else if (results instanceof Repeatability study) {
            blocks.add(table(FigureTable.spreads(study)));
        }
        blocks.add(lines(results.notes()));
        blocks.add(lines(evaluation.gates().stream()
                .map(gate -> (gate.passes(results) ? "PASS  " : "FAIL  ") + gate.describe(results))
                .toList()));
        blocks.add(lines(
                evaluation.unjudged().stream().map(spot -> "FAIL  " + spot).toList()));
        blocks.removeIf(String::isEmpty);
        return String.join("\n\n", blocks);
    }

    private static String lines(List<String> lines) {
        return String.join("\n", lines.stream().map(TerminalText::line).toList());
    }

    private static String table(FigureTable table) {
        TextTable text = new TextTable(table.rows().get(0), table.names());
        table.rows().stream()
                .skip(1)
                .forEach(row -> text.add(
                        row.stream().map(cell -> Markup.name(cell, WIDEST_CELL)).toList()));
        return String.join("\n", text.take());
    }
}
