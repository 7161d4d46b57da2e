package dev.shapeline.spectral;

import dev.shapeline.answer.Answer;
import dev.shapeline.answer.Candidate;
import dev.shapeline.answer.Verdict;
import dev.shapeline.gallery.Specimen;
import dev.shapeline.geometry.Teaching;
import dev.shapeline.spectral.Alignment.Prepared;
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

    /** A label of several samples and no stated tolerance allows this many times the deviation between two of them. */
    private static final double SPREAD = 1.5;

    /** The most that the spread can allow, as a share of the diameter. */
    private static final double WIDEST = 0.05;

    /** A flaw is local when the rms deviation stays below this share of the tolerance. */
    private static final double LOCAL = 0.5;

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
        Alignment alignment = new Alignment(entries.apply(first), query);
        double tolerance = tolerance(first, alignment);
        Ruling ruling = rival.flatMap(other -> contest(first, alignment, tolerance, other))
                .orElseGet(() -> rule(alignment, tolerance));
        return new Answer(
                query.specimen().id(),
                ruling.verdict(),
                ruling.label(),
                ruling.reason(),
                nearest.stream().map(ranking::candidate).toList(),
                rival.map(ranking::candidate).orElse(null),
                alignment.fit(tolerance));
    }

    /** AMBIGUOUS, when the runner-up has as good a claim. */
    private Optional<Ruling> contest(int first, Alignment alignment, double tolerance, int rival) {
        Candidate best = ranking.candidate(first);
        Candidate second = ranking.candidate(rival);
        Alignment other = new Alignment(entries.apply(rival), query);
        boolean close = best.distance() + SAME >= CLEARLY * second.distance();
        boolean fits = alignment.deviation().max() <= tolerance;
        boolean otherFits = other.deviation().max() <= Math.max(other.tolerance(), share(tolerance, alignment, other));
        boolean otherAsGood = share(alignment.deviation().rms(), alignment, other)
                >= CLEARLY * other.deviation().rms();
        if ((close && (fits || otherFits)) || (otherFits && otherAsGood)) {
            return Optional.of(new Ruling(
                    Verdict.AMBIGUOUS, null, "the descriptor cannot tell " + best.label() + " from " + second.label()));
        }
        return close ? Optional.of(unknown(best.label())) : Optional.empty();
    }

    /** A length on one entry, as the same share of another's diameter. */
    private static double share(double length, Alignment from, Alignment to) {
        return length / from.diameter() * to.diameter();
    }

    private static Ruling rule(Alignment alignment, double tolerance) {
        Specimen entry = alignment.entry().specimen();
        Teaching teaching = entry.shape().teaching();
        boolean within = alignment.deviation().max() <= tolerance;
        if (!within && !(alignment.deviation().rms() <= LOCAL * alignment.tolerance())) {
            return unknown(entry.label());
        }
        if (alignment.mirrored() && teaching.rejectFlipped()) {
            return new Ruling(Verdict.UNKNOWN, null, "a mirror image of " + entry.label() + ": turn the part over");
        }
        String label = alignment.mirrored()
                ? Objects.requireNonNullElse(teaching.flippedLabel(), entry.label())
                : entry.label();
        return within
                ? new Ruling(Verdict.MATCHED, label, null)
                : new Ruling(Verdict.OUT_OF_TOLERANCE, label, "like " + label + ", but out of tolerance in one place");
    }

    private static Ruling unknown(String nearest) {
        return new Ruling(
                Verdict.UNKNOWN, null, "the nearest descriptor is " + nearest + "'s, whose outline does not fit");
    }

    private double tolerance(int index, Alignment alignment) {
        double usual = alignment.tolerance();
        if (alignment.deviation().max() <= usual
                || ranking.entry(index).shape().teaching().tolerance() != null) {
            return usual;
        }
        double spread = ranking.sibling(index)
                .map(sibling -> new Alignment(alignment.entry(), entries.apply(sibling))
                        .deviation()
                        .max())
                .orElse(0.0);
        // A sibling that is farther than any spread is another view of the part, and says nothing about this one.
        double widest = WIDEST * alignment.diameter();
        return spread > widest ? usual : Math.max(usual, Math.min(SPREAD * spread, widest));
    }
}
