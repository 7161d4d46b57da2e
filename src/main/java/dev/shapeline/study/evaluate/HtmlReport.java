package dev.shapeline.study.evaluate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Overlay;
import dev.shapeline.render.svg.Plot;
import dev.shapeline.render.svg.Svg;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** An evaluation as one HTML file, which has no script and loads nothing. */
public final class HtmlReport {
    private static final int MISTAKES = 20;
    private static final int PLOT_WIDTH = 600;
    private static final int PLOT_HEIGHT = 340;

    private final Html html = new Html();
    private final Evaluation evaluation;
    private final Results results;

    private HtmlReport(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.results = evaluation.results();
    }

    public static String of(Evaluation evaluation) {
        HtmlReport report = new HtmlReport(evaluation);
        try (InputStream head = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("head.html"))) {
            report.html.markup(new String(head.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return report.html.around("body", report::body).markup("</html>\n").toString();
    }

    private void body() {
        html.text("h1", "Shapeline evaluation").text("p", evaluation.protocol()).text("code", evaluation.settings());
        for (Gate gate : evaluation.gates()) {
            boolean passed = gate.passes(results);
            html.text(
                    passed ? "p class=\"gate good\"" : "p class=\"gate bad\"",
                    (passed ? "Passed: " : "Failed: ") + gate.describe(results));
        }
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
            section("Precision and recall", () -> plot(plot).table(FigureTable.ranks(retrieval)));
        } else if (results instanceof Repeatability study) {
            section("Repeatability", () -> html.table(FigureTable.spreads(study)));
        }
        results.worst()
                .byKind()
                .forEach((kind, cases) -> section(kind.title, () -> {
                    html.text("p", "Grey is the query, blue the nearest entry, and the ring the worst deviation.");
                    cases.forEach(seen -> html.around("figure", () -> picture(kind, seen)));
                }));
    }

    private void figures() {
        results.rates()
                .forEach((figure, rate) -> card(
                        figure.title,
                        rate.value(),
                        rate.total() == 0
                                ? List.of("no such part was asked")
                                : List.of(FigureTable.fraction(rate), "95% interval: " + FigureTable.interval(rate))));
        if (results instanceof Retrieval retrieval) {
            card("Bullseye", retrieval.bullseye(), List.of(FigureTable.count(retrieval.queries()) + " queries"));
        }
    }

    private void card(String title, double share, List<String> details) {
        html.around("div", () -> {
            html.text("h2", title).text("b", Rate.percent(share));
            details.forEach(detail -> html.text("small", detail));
        });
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
            section(setting.title + " sweep", () -> plot(plot).table(FigureTable.sweep(setting, steps)));
        }
    }

    private void verdicts(Score score) {
        for (Sweep.Setting setting : Sweep.Setting.values()) {
            sweep(setting, score.sweep(setting));
        }
        section("Confusion matrix", () -> {
            MatrixView.write(score.confusion(), html);
            FigureTable mistakes = FigureTable.mistakes(score.confusion(), MISTAKES);
            if (!mistakes.isEmpty()) {
                html.table(mistakes);
            }
        });
    }

    private void picture(WorstCases.Kind kind, Observation seen) {
        Answer answer = seen.answer();
        html.markup(Overlay.bare(seen.query(), answer, seen.entry()));
        html.around("figcaption", () -> {
            String nearest = Objects.requireNonNullElse(seen.firstLabel(), "nothing");
            String outcome = kind == WorstCases.Kind.WRONG_NEIGHBOUR
                    ? nearest
                    : seen.accepted()
                            ? String.valueOf(answer.label())
                            : answer.verdict().name();
            html.text("b", Markup.shorten(seen.truth(), 40) + " → " + Markup.shorten(outcome, 40));
            html.text("small", Markup.shorten(answer.id(), 80));
            Fit fit = answer.fit();
            if (answer.reason() != null) {
                html.text("small", Markup.shorten(answer.reason(), 240));
            } else if (fit != null) {
                String limit = fit.tolerance() == null ? "" : ", limit " + Svg.figure(fit.tolerance());
                html.text("small", "off by " + Svg.figure(fit.deviation().max()) + Overlay.unit(seen.entry()) + limit);
            }
        });
    }

    private Html plot(Plot plot) {
        return html.markup(plot.draw(PLOT_WIDTH, PLOT_HEIGHT).toString());
    }

    private void section(String title, Runnable content) {
        html.around("section", () -> html.text("h2", title).around("div", content));
    }
}
