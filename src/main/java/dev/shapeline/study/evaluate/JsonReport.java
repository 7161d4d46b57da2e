package dev.shapeline.study.evaluate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An evaluation as one JSON object. Rates are shares from 0 to 1, and null where nothing was measured. */
public final class JsonReport {
    private static final int VERSION = 1;

    private JsonReport() {}

    public static ObjectNode of(Evaluation evaluation) {
        Results results = evaluation.results();
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        root.put("version", VERSION)
                .put("protocol", evaluation.protocol())
                .put("settings", evaluation.settings())
                .put("queries", results.queries());
        rates(results.rates(), root);
        if (results instanceof Score score) {
            verdicts(score, root);
        } else if (results instanceof Retrieval retrieval) {
            root.put("bullseye", retrieval.bullseye());
            Arrays.stream(retrieval.precision()).forEach(root.putArray("precision")::add);
            Arrays.stream(retrieval.recall()).forEach(root.putArray("recall")::add);
        } else if (results instanceof Repeatability study) {
            spreads(study, root.putArray("repeatability"));
        }
        ArrayNode worst = root.putArray("worst");
        results.worst()
                .byKind()
                .forEach((kind, cases) -> cases.forEach(seen -> worst.addObject()
                        .put("kind", kind.key)
                        .put("id", seen.query().id())
                        .put("truth", seen.truth())
                        .put("nearest", seen.firstLabel())
                        .put("reason", seen.answer().reason())));
        results.notes().forEach(root.putArray("notes")::add);
        ArrayNode gates = root.putArray("gates");
        for (Gate gate : evaluation.gates()) {
            gates.addObject()
                    .put("figure", gate.figure().key)
                    .put("limit", gate.limit())
                    .put("confident", gate.confident())
                    .put("passed", gate.passes(results));
        }
        evaluation.blindSpots().forEach(root.putArray("blindSpots")::add);
        return root.put("passed", evaluation.failures().isEmpty());
    }

    private static void verdicts(Score score, ObjectNode root) {
        root.put("unlabelled", score.unlabelled());
        ArrayNode repeats = root.putArray("accuracyByRepeat");
        score.accuracies().forEach(value -> repeats.add(value.isNaN() ? null : value));
        ArrayNode confusion = root.putArray("confusion");
        for (Confusion.Cell cell : score.confusion().cells()) {
            confusion
                    .addObject()
                    .put("truth", cell.truth())
                    .put("taught", cell.taught())
                    .put("verdict", cell.verdict().name())
                    .put("bin", cell.bin())
                    .put("count", score.confusion().count(cell));
        }
        ArrayNode confused = root.putArray("confused");
        for (ConfusedLabels.Pair pair : score.confusedLabels()) {
            confused.addObject()
                    .put("truth", pair.truth())
                    .put("taught", pair.taught())
                    .put("other", pair.other())
                    .put("wrongBin", pair.wrongBin())
                    .put("turnedAway", pair.turnedAway());
        }
        for (Sweep.Setting setting : Sweep.Setting.values()) {
            ArrayNode sweep = root.putArray(setting.listKey);
            score.sweep(setting)
                    .forEach(step -> rates(step.rates(), sweep.addObject().put(setting.valueKey, step.value())));
        }
        score.heaps().describe(root.putObject("heaps"));
        ArrayNode optics = root.putArray("optics");
        score.optics()
                .forEach(finding -> optics.addObject()
                        .put("pattern", finding.pattern().name())
                        .put("size", finding.size())
                        .put("message", finding.message()));
    }

    private static void spreads(Repeatability study, ArrayNode rows) {
        for (Repeatability.Row row : study.rows()) {
            rows.addObject()
                    .put("label", row.label())
                    .put("measure", row.measure())
                    .put("views", row.views())
                    .put("missing", row.missing())
                    .put("mean", known(row.mean()))
                    .put("stdDev", known(row.deviation()))
                    .put("range", known(row.range()))
                    .put("bias", known(row.bias()))
                    .put("share", known(row.share()))
                    .put("shareWithBias", known(row.withBias()));
        }
    }

    private static @Nullable Double known(double value) {
        return Double.isFinite(value) ? value : null;
    }

    private static void rates(Map<Figure, Rate> rates, ObjectNode node) {
        rates.forEach((figure, rate) -> node.putObject(figure.key)
                .put("rate", rate.total() == 0 ? null : Double.valueOf(rate.value()))
                .put("low", rate.low())
                .put("high", rate.high())
                .put("count", rate.count())
                .put("of", rate.total()));
    }
}
