package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.control.Summary;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A gauge study: how much each measure varies between views of one part. Spreads are pooled within parts, so the
 * differences between parts do not count. Use it from one thread at a time.
 */
public final class Repeatability implements Results {
    /** The name of the row for the outline as a whole. */
    static final String DEVIATION = "(deviation)";
    /** The usual bounds of a gauge study on the share of the tolerance. */
    private static final double GOOD = 0.1;

    private static final double USABLE = 0.3;
    /** With fewer repeats, a standard deviation may be off by more than 30%. */
    private static final int ENOUGH_REPEATS = 20;

    /**
     * One measure of one label. What is not known is NaN.
     *
     * @param missing the views that lacked its feature
     * @param deviation the standard deviation within a part
     * @param range the widest within a part
     * @param bias the mean error against the references
     * @param share six standard deviations over the width between the limits
     * @param withBias the same with twice the bias added, since a bias uses up the half of that width on its side
     */
    record Row(
            String label,
            String measure,
            long views,
            long missing,
            double mean,
            double deviation,
            double range,
            double bias,
            double share,
            double withBias) {
        String rating() {
            double used = Double.isNaN(withBias) ? share : withBias;
            return Double.isNaN(used) ? "-" : used <= GOOD ? "good" : used <= USABLE ? "marginal" : "poor";
        }
    }

    /** The values of one measure of one label, by part. */
    private static final class Series {
        final Map<String, Summary> parts = new LinkedHashMap<>();
        Summary width = Summary.EMPTY;
        long missing;
    }

    private final Map<String, Double> references;
    private final Map<String, Map<String, Series>> labels = new TreeMap<>();
    private final Map<String, Set<Verdict>> verdicts = new HashMap<>();
    private long views;
    private long unrecognised;
    private long unscaled;

    /** {@code references} are true values, under a measure's name or under {@code PART:NAME}. */
    public Repeatability(Map<String, Double> references) {
        this.references = new TreeMap<>(references);
    }

    /** Adds a view of a part, with the first candidate as it was taught. */
    void add(String part, Answer answer, @Nullable Shape entry) {
        views++;
        verdicts.computeIfAbsent(part, key -> EnumSet.noneOf(Verdict.class)).add(answer.verdict());
        Fit fit = answer.fit();
        if (answer.label() == null || fit == null || entry == null) {
            unrecognised++;
            return;
        }
        unscaled += fit.sizeChecked() ? 0 : 1;
        Map<String, Series> measures = labels.computeIfAbsent(answer.label(), key -> new LinkedHashMap<>());
        for (Measurement taken : fit.measurements()) {
            add(
                    measures.computeIfAbsent(taken.name(), key -> new Series()),
                    part,
                    taken.value(),
                    width(entry, taken.name()));
        }
        // A tolerance reaches as far to either side of the outline.
        add(
                measures.computeIfAbsent(DEVIATION, key -> new Series()),
                part,
                Cause.leavesADeviation(answer.cause())
                        ? Double.valueOf(fit.deviation().max())
                        : null,
                fit.tolerance() == null ? Double.NaN : 2 * fit.tolerance());
    }

    private static void add(Series series, String part, @Nullable Double value, double width) {
        if (value == null) {
            series.missing++;
            return;
        }
        series.parts.put(part, series.parts.getOrDefault(part, Summary.EMPTY).plus(value));
        series.width = series.width.plus(width);
    }

    private static double width(Shape entry, String name) {
        return entry.teaching().measures().stream()
                .filter(measure -> measure.name().equals(name))
                .mapToDouble(measure -> requireNonNullElse(measure.max(), Double.NaN)
                        - requireNonNullElse(measure.min(), measure.kind().isFormError() ? 0 : Double.NaN))
                .findFirst()
                .orElse(Double.NaN);
    }

    /** @throws InputException when there is nothing to study, or a reference names nothing that was measured */
    Repeatability finished(String source) {
        if (repeats() == 0) {
            throw new InputException(
                    source + ": no part was recognised in two views: give the views of one part one label, or none");
        }
        Set<String> unused = new TreeSet<>(references.keySet());
        labels.values()
                .forEach(measures -> measures.forEach((name, series) -> {
                    unused.remove(name);
                    series.parts.keySet().forEach(part -> unused.remove(part + ":" + name));
                }));
        if (!unused.isEmpty()) {
            throw new InputException(source + ": nothing was measured for the reference " + String.join(", ", unused));
        }
        return this;
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        labels.forEach((label, measures) -> measures.forEach((name, series) -> rows.add(row(label, name, series))));
        return rows;
    }

    private Row row(String label, String name, Series series) {
        Collection<Summary> parts = series.parts.values();
        long count = series.width.count();
        double deviation =
                Math.sqrt(parts.stream().mapToDouble(Summary::squares).sum() / (count - parts.size()));
        double errors = 0;
        long referred = 0;
        for (Map.Entry<String, Summary> part : series.parts.entrySet()) {
            Double truth = references.getOrDefault(part.getKey() + ":" + name, references.get(name));
            if (truth != null) {
                errors += part.getValue().count() * (part.getValue().mean() - truth);
                referred += part.getValue().count();
            }
        }
        return new Row(
                label,
                name,
                count,
                series.missing,
                parts.stream().mapToDouble(part -> part.count() * part.mean()).sum() / count,
                deviation,
                parts.stream().mapToDouble(Summary::range).max().orElse(Double.NaN),
                errors / referred,
                6 * deviation / series.width.mean(),
                (6 * deviation + 2 * Math.abs(errors / referred)) / series.width.mean());
    }

    /** The views beyond each part's first, for the label that has most. */
    private long repeats() {
        return labels.values().stream()
                .map(measures -> requireNonNull(measures.get(DEVIATION)))
                .mapToLong(series -> series.width.count() - series.parts.size())
                .max()
                .orElse(0);
    }

    @Override
    public long queries() {
        return views;
    }

    @Override
    public Map<Figure, Rate> rates() {
        return Map.of();
    }

    @Override
    public WorstCases worst() {
        return new WorstCases();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add("Views: " + views + ". Parts, told apart by their labels: " + verdicts.size() + ".");
        if (unrecognised > 0) {
            notes.add("Views that were not recognised, and are in no figure: " + unrecognised + ".");
        }
        rows().stream()
                .filter(row -> row.missing > 0)
                .forEach(row -> notes.add(
                        "Views of " + row.label + " in which " + row.measure + " was not found: " + row.missing + "."));
        long fickle = verdicts.values().stream()
                .filter(seen -> seen.contains(Verdict.MATCHED) && seen.size() > 1)
                .count();
        if (fickle > 0) {
            notes.add("Parts that passed in one view and failed in another: " + fickle + ".");
        }
        if (unscaled > 0) {
            notes.add("Views without a scale on both sides, whose lengths only follow the size of the whole part: "
                    + unscaled + ".");
        }
        if (repeats() < ENOUGH_REPEATS) {
            notes.add(
                    "With so few repeats the spreads are rough: take 25 views or more, and move the part between them.");
        }
        if (references.isEmpty()) {
            notes.add("The ratings leave out the bias. For that, give true values with --reference NAME=VALUE.");
        }
        return notes;
    }
}
