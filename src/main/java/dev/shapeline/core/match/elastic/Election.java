package dev.shapeline.core.match.elastic;

import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.shape.Size;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The label that wins the vote on one query, and what speaks against it at a given caution. */
final class Election {
    /** The winning label's nearest sample. */
    final Comparison best;

    private final double score;
    /** The other labels, the best first, on the sides that they accept. */
    private final List<Vote.Tally> others;
    /** Those that have the nearest sample of all before local scaling. */
    private final Set<String> nearer;
    /** The least share of its limit that the outline uses up on a sample of the winner, whatever its size. */
    private final double share;

    private final LabelSpread spread;

    /** {@code scaled} applies the local scaling to a distance from a comparison's entry. */
    Election(
            List<Comparison> comparisons,
            Vote vote,
            LabelSpread spread,
            ToDoubleBiFunction<Comparison, Double> scaled) {
        this.spread = spread;
        Function<ToDoubleFunction<Comparison>, List<Vote.Tally>> count = distance -> vote.count(comparisons.stream()
                .map(one -> new Vote.Ballot(
                        one.label(), one.position(), scaled.applyAsDouble(one, distance.applyAsDouble(one))))
                .toList());
        Vote.Tally winner = count.apply(Comparison::distance).get(0);
        String label = winner.nearest().label();
        score = winner.distance();
        others = count.apply(Comparison::rivalry).stream()
                .filter(other -> !other.nearest().label().equals(label))
                .toList();
        List<Comparison> own =
                comparisons.stream().filter(one -> one.label().equals(label)).toList();
        best = own.stream()
                .filter(one -> one.position() == winner.nearest().entry())
                .findFirst()
                .orElseThrow();
        share = own.stream()
                .mapToDouble(one -> one.alignment().distance() / spread.limit(one.position()))
                .min()
                .orElseThrow();
        double plain = own.stream().mapToDouble(Comparison::distance).min().orElseThrow();
        nearer = comparisons.stream()
                .filter(one -> one.rivalry() <= plain)
                .map(Comparison::label)
                .collect(Collectors.toSet());
    }

    /** {@code size} is the query's, and {@code entry} the best comparison's. */
    Proposal.@Nullable Unlike unlike(Caution caution, Size size, Workpiece query, Template entry) {
        if (caution.used(share) > 1) {
            return new Proposal.Unlike(
                    Cause.NOTHING_FITS,
                    "unlike anything taught: the nearest is " + best.label() + "; if it is one, teach it as a sample");
        }
        return best.sizeFits()
                ? null
                : new Proposal.Unlike(
                        Cause.WRONG_SIZE, Reasons.wrongSize(query, entry, spread.growth(best.position(), size)));
    }

    /** The best other label that is not clearly beaten. */
    @Nullable
    String rival(Caution caution) {
        return best.turnedAway()
                ? null
                : others.stream()
                        .filter(other -> nearer.contains(other.nearest().label())
                                || !caution.clear(
                                        score,
                                        other.distance(),
                                        Math.min(
                                                spread.specimens(best.position()),
                                                spread.specimens(other.nearest().entry())),
                                        caution.used(share)))
                        .map(other -> other.nearest().label())
                        .findFirst()
                        .orElse(null);
    }
}
