package dev.shapeline.study.evaluate;

import static dev.shapeline.support.Numbers.count;

import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A table that the terminal and the HTML report both show.
 *
 * @param rows the heading first
 * @param names how many columns, from the left, hold words and not numbers
 */
record FigureTable(int names, List<List<String>> rows) {
    private FigureTable(int names, String... heading) {
        this(names, new ArrayList<>(List.of(List.of(heading))));
    }

    boolean isEmpty() {
        return rows.size() == 1;
    }

    static FigureTable figures(Results results) {
        FigureTable table = new FigureTable(1, "Figure", "Rate", "95% interval", "Count");
        results.rates()
                .forEach((figure, rate) -> table.rows.add(
                        List.of(figure.title, Numbers.percent(rate.value()), interval(rate), fraction(rate))));
        if (results instanceof Retrieval retrieval) {
            table.rows.add(List.of("Bullseye", Numbers.percent(retrieval.bullseye()), "", ""));
        }
        return table;
    }

    static FigureTable falseRejects(Confusion confusion, int most) {
        FigureTable table = new FigureTable(2, "Truth", "Turned away as", "Parts");
        List<Confusion.Cell> cells =
                confusion.mistakes().stream().filter(cell -> !cell.isWrongBin()).toList();
        cells.stream()
                .limit(most)
                .forEach(cell -> table.rows.add(List.of(cell.truth(), cell.outcome(), count(confusion.count(cell)))));
        if (cells.size() > most) {
            long rest = cells.stream().skip(most).mapToLong(confusion::count).sum();
            table.rows.add(List.of("(all other false rejects)", "", count(rest)));
        }
        return table;
    }

    static FigureTable confused(List<ConfusedLabels.Pair> pairs, int most) {
        FigureTable table = new FigureTable(2, "Truth", "Taken for", "Wrong bin", "Turned away");
        pairs.stream()
                .limit(most)
                .forEach(pair -> table.rows.add(List.of(
                        Confusion.name(pair.truth(), pair.taught()),
                        pair.other(),
                        count(pair.wrongBin()),
                        count(pair.turnedAway()))));
        List<ConfusedLabels.Pair> rest = pairs.stream().skip(most).toList();
        if (!rest.isEmpty()) {
            table.rows.add(List.of(
                    "(all other pairs)",
                    "",
                    count(rest.stream().mapToLong(ConfusedLabels.Pair::wrongBin).sum()),
                    count(rest.stream()
                            .mapToLong(ConfusedLabels.Pair::turnedAway)
                            .sum())));
        }
        return table;
    }

    static FigureTable sweep(Sweep.Setting setting, List<Sweep.Step> steps) {
        FigureTable table = new FigureTable(
                1, setting.title, Figure.WRONG_BIN.title, Figure.FALSE_REJECT.title, Figure.STRANGERS_ACCEPTED.title);
        for (Sweep.Step step : steps) {
            table.rows.add(Stream.concat(
                            Stream.of(setting.name(step.value())),
                            step.rates().values().stream().map(rate -> Numbers.percent(rate.value())))
                    .toList());
        }
        return table;
    }

    private static String ofTolerance(double share) {
        return Double.isFinite(share) ? String.format(Locale.ROOT, "%.1f%%", 100 * share) : "-";
    }

    static FigureTable spreads(Repeatability study) {
        FigureTable table = new FigureTable(
                2,
                "Label",
                "Measure",
                "Views",
                "Mean",
                "Std dev",
                "Range",
                "Bias",
                "Of tolerance",
                "With bias",
                "Gauge");
        for (Repeatability.Row row : study.rows()) {
            table.rows.add(List.of(
                    row.label(),
                    row.measure(),
                    count(row.views()),
                    length(row.mean()),
                    length(row.deviation()),
                    length(row.range()),
                    length(row.bias()),
                    ofTolerance(row.share()),
                    ofTolerance(row.withBias()),
                    row.rating()));
        }
        return table;
    }

    private static String length(double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.4f", value);
    }

    static FigureTable ranks(Retrieval retrieval) {
        FigureTable table = new FigureTable(0, "Rank", "Precision", "Recall");
        double[] precision = retrieval.precision();
        double[] recall = retrieval.recall();
        for (int i = 0; i < precision.length; i++) {
            table.rows.add(List.of(
                    count(i + 1L),
                    String.format(Locale.ROOT, "%.3f", precision[i]),
                    String.format(Locale.ROOT, "%.3f", recall[i])));
        }
        return table;
    }

    static String interval(Rate rate) {
        return rate.total() == 0 ? "-" : Numbers.percent(rate.low()) + " to " + Numbers.percent(rate.high());
    }

    static String fraction(Rate rate) {
        return count(rate.count()) + " of " + count(rate.total());
    }
}
