package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The confusion matrix. Only the cells that occur are held, so it suits any number of labels. */
final class Confusion {
    /**
     * Where parts of one truth went.
     *
     * @param bin null unless the verdict is MATCHED
     */
    record Cell(
            String truth,
            boolean taught,
            Verdict verdict,
            @Nullable String bin) {
        boolean isMistake() {
            return bin == null ? taught : !bin.equals(truth);
        }

        boolean isWrongBin() {
            return bin != null && isMistake();
        }

        String outcome() {
            return bin == null ? verdict.name() : bin;
        }
    }

    private static final Comparator<Cell> BY_NAME = Comparator.comparing(Cell::truth)
            .thenComparing(Cell::taught)
            .thenComparing(Cell::verdict)
            .thenComparing(Cell::outcome);

    private final Map<Cell, Long> counts = new HashMap<>();

    /** Parts of a label count apart from those of the same label in a split that did not teach it. */
    static String name(String truth, boolean taught) {
        return taught ? truth : truth + " (stranger)";
    }

    void add(Observation seen) {
        String bin = seen.accepted() ? seen.answer().label() : null;
        counts.merge(new Cell(seen.truth(), seen.taught(), seen.answer().verdict(), bin), 1L, Long::sum);
    }

    long count(Cell cell) {
        return counts.getOrDefault(cell, 0L);
    }

    List<Cell> cells() {
        return counts.keySet().stream().sorted(BY_NAME).toList();
    }

    /** Wrong bins before false rejects, and the commonest first. */
    List<Cell> mistakes() {
        return counts.keySet().stream()
                .filter(Cell::isMistake)
                .sorted(Comparator.comparing((Cell cell) -> cell.bin() == null)
                        .thenComparingLong(cell -> -count(cell))
                        .thenComparing(BY_NAME))
                .toList();
    }
}
