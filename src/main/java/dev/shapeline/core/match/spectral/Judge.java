package dev.shapeline.core.match.spectral;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Teaching;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives the verdict on one ranking by descriptor. A spectrum is blind to size, hand and holes and hardly sees a notch,
 * so being nearest is never enough. MATCHED also needs every other label to be clearly farther, and the first
 * candidate's outline and holes to lie within tolerance of the query's, and clearly closer than the runner-up's.
 */
final class Judge {
    /** A distance is clearly the smaller below this share of the other. */
    private static final double CLEARLY = 0.6;

    /** Descriptors nearer than this differ by the rounding of their coordinates. */
    private static final double SAME = 1e-3;

    private record Ruling(
            Verdict verdict,
            @Nullable String label,
            @Nullable String reason) {}

    private final Prepared query;
    private final Ranking ranking;
    private final IntFunction<Prepared> entries;

    Judge(Prepared query, Ranking ranking, IntFunction<Prepared> entries) {
        this.query = query;
        this.ranking = ranking;
        this.entries = entries;
    }

    Answer answer(int top) {
        List<Integer> nearest = ranking.nearest(top);
        int first = nearest.get(0);
        Optional<Integer> rival = ranking.rival(first);
        EmbeddingFit alignment = new EmbeddingFit(entries.apply(first), query);
        Ruling alone = rule(alignment);
        Ruling ruling =
                rival.map(other -> contest(alone, alignment, first, other)).orElse(alone);
        return new Answer(
                query.specimen().id(),
                ruling.verdict(),
                ruling.label(),
                ruling.reason(),
                nearest.stream().map(ranking::candidate).toList(),
                rival.map(ranking::candidate).orElse(null),
                alignment.fit());
    }

    /** The ruling on the first candidate alone stands, unless the runner-up has as good a claim. */
    private Ruling contest(Ruling alone, EmbeddingFit alignment, int first, int rival) {
        Candidate best = ranking.candidate(first);
        Candidate second = ranking.candidate(rival);
        boolean close = best.distance() + SAME >= CLEARLY * second.distance();
        if (!close && alone.verdict() == Verdict.UNKNOWN) {
            return alone;
        }
        EmbeddingFit other = new EmbeddingFit(entries.apply(rival), query);
        boolean contested = close
                ? alignment.fits() || other.fits()
                : other.fits() && alignment.misfit() >= CLEARLY * other.misfit();
        if (contested) {
            return new Ruling(
                    Verdict.AMBIGUOUS, null, "the descriptor cannot tell " + best.label() + " from " + second.label());
        }
        return close ? unknown(best.label()) : alone;
    }

    private static Ruling rule(EmbeddingFit alignment) {
        Specimen entry = alignment.entry();
        Teaching teaching = entry.shape().teaching();
        if (!alignment.fits() && !alignment.fitsMostly()) {
            return unknown(entry.label());
        }
        if (alignment.mirrored() && teaching.rejectFlipped()) {
            return new Ruling(Verdict.UNKNOWN, null, "a mirror image of " + entry.label() + ": turn the part over");
        }
        String label = alignment.mirrored()
                ? Objects.requireNonNullElse(teaching.flippedLabel(), entry.label())
                : entry.label();
        return alignment.fits()
                ? new Ruling(Verdict.MATCHED, label, null)
                : new Ruling(Verdict.OUT_OF_TOLERANCE, label, "like " + label + ", but out of tolerance in one place");
    }

    private static Ruling unknown(String nearest) {
        return new Ruling(
                Verdict.UNKNOWN, null, "the nearest descriptor is " + nearest + "'s, whose outline does not fit");
    }
}
