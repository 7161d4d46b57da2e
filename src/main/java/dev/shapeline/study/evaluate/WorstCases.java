package dev.shapeline.study.evaluate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The few observations of each kind that a report draws. A query appears once in a kind, however often it was asked. */
public final class WorstCases {
    static final int KEPT = 12;

    enum Kind {
        WRONG_BIN("wrongBin", "In a wrong bin, the best fits first"),
        FALSE_REJECT("falseReject", "Falsely rejected, the worst fits first"),
        CLOSE_CALL("closeCall", "Sorted rightly, but nearest to the tolerance"),
        WRONG_NEIGHBOUR("wrongNeighbour", "The nearest other shape has another label");

        final String key;
        final String title;

        Kind(String key, String title) {
            this.key = key;
            this.title = title;
        }
    }

    private final Map<Kind, List<Observation>> kept = new EnumMap<>(Kind.class);

    void offer(Kind kind, Observation seen) {
        List<Observation> list = kept.computeIfAbsent(kind, unused -> new ArrayList<>());
        if (list.stream().noneMatch(held -> held.query().equals(seen.query()))) {
            list.add(seen);
            list.sort(Comparator.comparingDouble(one -> rank(kind, one)));
            list.subList(Math.min(KEPT, list.size()), list.size()).clear();
        }
    }

    /** The kinds that occurred, each with its worst case first. */
    Map<Kind, List<Observation>> byKind() {
        return kept;
    }

    private static double rank(Kind kind, Observation seen) {
        return switch (kind) {
            case WRONG_BIN, WRONG_NEIGHBOUR -> seen.distance();
            case FALSE_REJECT -> -seen.distance();
            case CLOSE_CALL -> -seen.strain();
        };
    }
}
