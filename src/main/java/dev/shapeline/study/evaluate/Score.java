package dev.shapeline.study.evaluate;

import dev.shapeline.render.svg.Markup;
import dev.shapeline.study.evaluate.WorstCases.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Scores verdicts as they stream past, wherever they come from. Its memory grows with the labels, and not with the
 * parts. Use it from one thread at a time.
 */
public final class Score implements Results {
    private static final int LABELS_NAMED = 5;

    private final Faults faults = new Faults();
    private final Confusion confusion = new Confusion();
    private final ConfusedLabels confusedLabels = new ConfusedLabels();
    private final Map<Sweep.Setting, Sweep> sweeps = new EnumMap<>(Sweep.Setting.class);
    private final Optics optics = new Optics();
    private final HeapCounts heaps = new HeapCounts();
    private final WorstCases worst = new WorstCases();
    private final List<String> notes = new ArrayList<>();
    private final List<Double> accuracies = new ArrayList<>();
    private Rate beforeRepeat = new Rate(0, 0, 1);
    private long queries;
    private long taught;
    private long firstRight;
    private long unlabelled;
    private long copies;

    public void add(Observation seen) {
        queries++;
        taught += seen.taught() ? 1 : 0;
        firstRight += seen.firstRight() ? 1 : 0;
        copies += seen.isCopy() ? 1 : 0;
        faults.add(seen, seen.accepted() ? seen.answer().label() : null);
        confusion.add(seen);
        confusedLabels.add(seen);
        for (Sweep.Setting setting : Sweep.Setting.values()) {
            sweeps.computeIfAbsent(setting, Sweep::new).add(seen);
        }
        optics.add(seen);
        heaps.add(seen);
        if (seen.wrongBin()) {
            worst.offer(Kind.WRONG_BIN, seen);
        } else if (seen.falseReject()) {
            worst.offer(Kind.FALSE_REJECT, seen);
        } else if (seen.accepted() && seen.strain() > 0) {
            worst.offer(Kind.CLOSE_CALL, seen);
        }
    }

    /** Counts a part that has no truth, and so is in no figure. */
    public void skip() {
        unlabelled++;
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Ends one of several runs over the same shapes. */
    void endRepeat() {
        accuracies.add((double) (firstRight - beforeRepeat.count()) / (taught - beforeRepeat.total()));
        beforeRepeat = new Rate(firstRight, taught, 1);
    }

    @Override
    public long queries() {
        return queries;
    }

    @Override
    public Map<Figure, Rate> rates() {
        Map<Figure, Rate> rates = faults.rates(repeats());
        rates.put(Figure.ACCURACY, new Rate(firstRight, taught, repeats()));
        return rates;
    }

    @Override
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        optics().forEach(finding -> all.add(finding.message()));
        all.addAll(heaps.notes());
        if (accuracies.size() > 1) {
            double mean = (double) firstRight / taught;
            double squares = accuracies.stream()
                    .mapToDouble(a -> (a - mean) * (a - mean))
                    .sum();
            all.add(String.format(
                    Locale.ROOT,
                    "Between repeats, the first candidate's accuracy has a standard deviation of %.2f points.",
                    100 * Math.sqrt(squares / (accuracies.size() - 1))));
        }
        List<String> strangers = confusion.cells().stream()
                .filter(cell -> !cell.taught())
                .map(Confusion.Cell::truth)
                .distinct()
                .toList();
        if (!strangers.isEmpty()) {
            int more = strangers.size() - LABELS_NAMED;
            all.add(strangers.stream()
                    .limit(LABELS_NAMED)
                    .map(label -> '"' + Markup.name(label, 40) + '"')
                    .collect(Collectors.joining(
                            ", ", "Not taught, and so strangers: ", more > 0 ? " and " + more + " more." : ".")));
        }
        if (unlabelled > 0) {
            all.add("Left out for want of a label: " + unlabelled + ".");
        }
        if (copies > 0) {
            all.add("Queries that are copies of a taught entry, and flatter the figures: " + copies + ".");
        }
        return all;
    }

    @Override
    public WorstCases worst() {
        return worst;
    }

    long unlabelled() {
        return unlabelled;
    }

    /** Of each repeat; empty for a protocol that has none. */
    List<Double> accuracies() {
        return accuracies;
    }

    HeapCounts heaps() {
        return heaps;
    }

    List<ConfusedLabels.Pair> confusedLabels() {
        return confusedLabels.gravestFirst();
    }

    Confusion confusion() {
        return confusion;
    }

    List<Sweep.Step> sweep(Sweep.Setting setting) {
        Sweep sweep = sweeps.get(setting);
        return sweep == null ? List.of() : sweep.steps(repeats());
    }

    List<Optics.Finding> optics() {
        return optics.findings();
    }

    private int repeats() {
        return Math.max(1, accuracies.size());
    }
}
