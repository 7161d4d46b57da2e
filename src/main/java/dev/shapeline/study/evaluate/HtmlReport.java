package dev.shapeline.study.evaluate;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.render.html.Html;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Overlay;
import dev.shapeline.render.svg.OverlayCaption;
import dev.shapeline.render.svg.Plot;
import dev.shapeline.support.Numbers;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** An evaluation as one HTML file, which has no script and loads nothing. */
public final class HtmlReport {
    private static final int PAIRS = 50;
    private static final int PLOT_WIDTH = 600;
    private static final int PLOT_HEIGHT = 340;

    private final Html html = new Html("Shapeline evaluation");
    private final Evaluation evaluation;
    private final Results results;

    private HtmlReport(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.results = evaluation.results();
    }

    public static String of(Evaluation evaluation) {
        HtmlReport report = new HtmlReport(evaluation);
        report.body();
        return report.html.toString();
    }

    private void body() {
        html.text("p", evaluation.protocol()).text("code", evaluation.settings());
        for (Gate gate : evaluation.gates()) {
            boolean passed = gate.passes(results);
            html.text(
                    passed ? "p class=\"gate good\"" : "p class=\"gate bad\"",
                    (passed ? "Passed: " : "Failed: ") + gate.describe(results));
        }
        evaluation.unjudged().forEach(spot -> html.text("p class=\"gate bad\"", "Failed: " + spot));
        html.around("div class=\"figures\"", this::figures);
        html.around("ul", () -> results.notes().forEach(note -> html.text("li", note)));
        if (results instanceof Score score) {
            verdicts(score);
        } else if (results instanceof Retrieval retrieval) {
            double[] precision = retrieval.precision();
            double[] ranks =
                    IntStream.rangeClosed(1, precision.length).asDoubleStream().toArray();
            Plot plot = new Plot("Means over all queries", "rank", "share")
                    .line("Precision", ranks, precision)
                    .line("Recall", ranks, retrieval.recall());
            html.section("Precision and recall", () -> plot(plot, FigureTable.ranks(retrieval)));
        } else if (results instanceof Repeatability study) {
            html.section("Repeatability", () -> table(FigureTable.spreads(study)));
        }
        results.worst()
                .byKind()
                .forEach((kind, cases) -> html.section(kind.title, () -> {
                    html.text(
                            "p",
                            "Grey is the query, blue the nearest entry, and the ring the worst deviation."
                                    + (cases.stream().anyMatch(seen -> seen.closeUp() != null)
                                            ? " Below, orange is the trace on the photo."
                                            : ""));
                    cases.forEach(seen -> html.around("figure", () -> picture(kind, seen)));
                }));
    }

    private void figures() {
        results.rates()
                .forEach((figure, rate) -> html.card(
                        figure.title,
                        Numbers.percent(rate.value()),
                        rate.total() == 0
                                ? List.of("no such part was asked")
                                : List.of(FigureTable.fraction(rate), "95% interval: " + FigureTable.interval(rate))));
        if (results instanceof Retrieval retrieval) {
            html.card(
                    "Bullseye",
                    Numbers.percent(retrieval.bullseye()),
                    List.of(Numbers.count(retrieval.queries()) + " queries"));
        }
    }

    private void sweep(Sweep.Setting setting, List<Sweep.Step> steps) {
        if (!steps.isEmpty()) {
            double[] factors = steps.stream().mapToDouble(Sweep.Step::value).toArray();
            Plot plot = new Plot(setting.method, setting.axis, "% of parts");
            for (Figure figure : steps.get(0).rates().keySet()) {
                double[] shares = steps.stream()
                        .mapToDouble(step -> 100
                                * Objects.requireNonNull(step.rates().get(figure))
                                        .value())
                        .toArray();
                plot.line(figure.title, factors, shares);
            }
            html.section(setting.title + " sweep", () -> plot(plot, FigureTable.sweep(setting, steps)));
        }
    }

    private void verdicts(Score score) {
        FigureTable confused = FigureTable.confused(score.confusedLabels(), PAIRS);
        if (!confused.isEmpty()) {
            html.section("Labels that are confused", () -> {
                html.text(
                        "p",
                        "Parts of one label that went to another's bin, or were turned away because the other fitted as well or better.");
                table(confused);
            });
        }
        html.section("Confusion matrix", () -> MatrixView.write(score.confusion(), html));
        for (Sweep.Setting setting : Sweep.Setting.values()) {
            sweep(setting, score.sweep(setting));
        }
    }

    private void picture(WorstCases.Kind kind, Observation seen) {
        Answer answer = seen.answer();
        html.markup(Overlay.bare(seen.query(), answer, seen.entry()));
        if (seen.closeUp() != null) {
            html.markup(seen.closeUp().svg(seen));
        }
        html.around("figcaption", () -> {
            String nearest = Objects.requireNonNullElse(seen.firstLabel(), "nothing");
            String outcome = kind == WorstCases.Kind.WRONG_NEIGHBOUR
                    ? nearest
                    : seen.accepted()
                            ? String.valueOf(answer.label())
                            : answer.verdict().name();
            html.text(
                    "b",
                    Markup.name(Confusion.name(seen.truth(), seen.taught()), 40) + " → " + Markup.name(outcome, 40));
            html.text("small", Markup.name(answer.id(), 80));
            Fit fit = answer.fit();
            if (answer.reason() != null) {
                html.text("small", Markup.shorten(answer.reason(), 240));
            } else if (fit != null) {
                html.text("small", OverlayCaption.deviation(fit, seen.entry()));
            }
        });
    }

    private void plot(Plot plot, FigureTable figures) {
        html.markup(plot.draw(PLOT_WIDTH, PLOT_HEIGHT).toString());
        table(figures);
    }

    private void table(FigureTable table) {
        html.table(table.names(), table.rows());
    }
}
