package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Candidate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Scores rankings of a whole set by each of its members. As in Sahbi (2007) and in MPEG-7's bullseye test, the query
 * is in its own ranking and counts as found. Use it from one thread at a time.
 */
public final class Retrieval implements Results {
    static final int RANKS = 16;

    /**
     * One query's ranking.
     *
     * @param relevant how many shapes have the query's label, itself included
     * @param miss the query against the nearest other shape, when that has another label
     */
    record Ranking(
            String label,
            int relevant,
            List<Candidate> candidates,
            @Nullable Observation miss) {}

    private final double[] precision;
    private final double[] recall;
    private final WorstCases worst = new WorstCases();
    private double bullseye;
    private long queries;
    private long withPeers;
    private long neighbourRight;

    Retrieval(int shapes) {
        precision = new double[Math.min(RANKS, shapes)];
        recall = new double[precision.length];
    }

    void add(Ranking ranking) {
        queries++;
        for (int i = 0; i < precision.length; i++) {
            double found = found(ranking, i + 1);
            precision[i] += found / (i + 1);
            recall[i] += found / ranking.relevant();
        }
        bullseye += found(ranking, 2 * ranking.relevant()) / ranking.relevant();
        if (ranking.relevant() > 1) {
            withPeers++;
            if (ranking.miss() == null) {
                neighbourRight++;
            } else {
                worst.offer(WorstCases.Kind.WRONG_NEIGHBOUR, ranking.miss());
            }
        }
    }

    private static double found(Ranking ranking, int first) {
        return (double) ranking.candidates().stream()
                .limit(first)
                .filter(candidate -> candidate.label().equals(ranking.label()))
                .count();
    }

    /** The share of the first k candidates that have the query's label, for k from 1. */
    double[] precision() {
        return Arrays.stream(precision).map(sum -> sum / queries).toArray();
    }

    /** The share of the shapes with the query's label that are among the first k candidates, for k from 1. */
    double[] recall() {
        return Arrays.stream(recall).map(sum -> sum / queries).toArray();
    }

    /** The recall among twice as many candidates as there are shapes with the query's label. */
    double bullseye() {
        return bullseye / queries;
    }

    @Override
    public long queries() {
        return queries;
    }

    @Override
    public Map<Figure, Rate> rates() {
        return Map.of(Figure.ACCURACY, new Rate(neighbourRight, withPeers, 1));
    }

    @Override
    public List<String> notes() {
        return List.of("Precision, recall and bullseye count the query itself. The first candidate is the nearest"
                + " other shape, of a query that shares its label with one.");
    }

    @Override
    public WorstCases worst() {
        return worst;
    }
}
