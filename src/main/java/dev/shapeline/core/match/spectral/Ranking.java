package dev.shapeline.core.match.spectral;

import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.descriptor.Specimen;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** The entries of a gallery that is not empty, by their distance from one query. Ties go to the earlier entry. */
final class Ranking {
    private final List<Specimen> entries;
    private final double[] distances;
    private final Comparator<Integer> nearestFirst;

    Ranking(List<Specimen> entries, double[] distances) {
        this.entries = entries;
        this.distances = distances;
        this.nearestFirst =
                Comparator.<Integer>comparingDouble(i -> distances[i]).thenComparingInt(i -> i);
    }

    Specimen entry(int index) {
        return entries.get(index);
    }

    Candidate candidate(int index) {
        return new Candidate(entry(index).id(), entry(index).label(), distances[index]);
    }

    /** The indexes of the nearest entries, nearest first. */
    List<Integer> nearest(int count) {
        PriorityQueue<Integer> kept = new PriorityQueue<>(nearestFirst.reversed());
        for (int i = 0; i < distances.length; i++) {
            if (kept.size() < count || distances[i] < distances[kept.element()]) {
                kept.add(i);
            }
            if (kept.size() > count) {
                kept.remove();
            }
        }
        return kept.stream().sorted(nearestFirst).toList();
    }

    /** The nearest entry of another label than this one's. */
    Optional<Integer> rival(int index) {
        return IntStream.range(0, distances.length)
                .filter(i -> !entry(i).label().equals(entry(index).label()))
                .boxed()
                .min(nearestFirst);
    }
}
