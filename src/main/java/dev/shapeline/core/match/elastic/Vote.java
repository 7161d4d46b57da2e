package dev.shapeline.core.match.elastic;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.Specimen;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Scores a label by the mean distance of its few nearest samples, so that one odd sample does not decide. The gallery
 * chooses how many vote, by asking each of its own samples of all the others.
 */
final class Vote {
    /** The number that served the Swedish leaves and MPEG-7 best, which stands unless a gallery shows better. */
    private static final int USUAL_VOTERS = 4;

    private static final int MOST_VOTERS = 8;
    /** How many fewer of its own samples a gallery must miss for that. Without it, the choice follows chance. */
    private static final double EVIDENCE = 1.5;
    /** A sample whose two labels are within about this share of each other counts as half missed. */
    private static final double CLOSE_CALL = 0.04;
    /** No voter counts as farther than this many times the nearest, so a rare form of a label is not outvoted. */
    private static final double FARTHEST = 1.25;

    /** A sample's distance from the shape that is asked about. */
    record Ballot(String label, int entry, double distance) {}

    /** A label's score, and its nearest sample. */
    record Tally(Ballot nearest, double distance) {}

    /** How many samples each entry's label has. */
    private final int[] samples;

    private final int voters;

    /** {@code distance} is from the entry at a position to one of its neighbours, as a query would have it. */
    Vote(List<Specimen> entries, Neighbours neighbours, ToDoubleBiFunction<Integer, Neighbours.Link> distance) {
        Map<String, Long> counts =
                entries.stream().collect(Collectors.groupingBy(Specimen::label, Collectors.counting()));
        samples = entries.stream()
                .mapToInt(entry -> requireNonNull(counts.get(entry.label())).intValue())
                .toArray();
        double[] misses = new double[MOST_VOTERS + 1];
        for (int i = 0; i < samples.length; i++) {
            int self = i;
            if (samples[i] > 1) {
                addMisses(
                        entries.get(i).label(),
                        neighbours.of(i).stream()
                                .map(link -> new Ballot(
                                        entries.get(link.entry()).label(),
                                        link.entry(),
                                        distance.applyAsDouble(self, link)))
                                .toList(),
                        misses);
            }
        }
        int best = IntStream.rangeClosed(1, MOST_VOTERS)
                .boxed()
                .min(Comparator.comparingDouble(count -> misses[count]))
                .orElseThrow();
        voters = misses[best] + EVIDENCE <= misses[USUAL_VOTERS] ? best : USUAL_VOTERS;
    }

    /** One tally for each label, the winner first. */
    List<Tally> count(List<Ballot> ballots) {
        return byLabel(ballots).stream()
                .map(own -> new Tally(
                        own.get(0), mean(own, voters, samples[own.get(0).entry()])))
                .sorted(Comparator.comparingDouble(Tally::distance))
                .toList();
    }

    /** For each number of voters, adds how nearly a sample that is left out goes to another label. */
    private void addMisses(String truth, List<Ballot> ballots, double[] misses) {
        Collection<List<Ballot>> labels = byLabel(ballots);
        for (int count = 1; count <= MOST_VOTERS; count++) {
            double own = Double.POSITIVE_INFINITY;
            double other = Double.POSITIVE_INFINITY;
            for (List<Ballot> label : labels) {
                int taught = samples[label.get(0).entry()];
                if (label.get(0).label().equals(truth)) {
                    own = mean(label, count, taught - 1);
                } else {
                    other = Math.min(other, mean(label, count, taught));
                }
            }
            double miss = 1 / (1 + StrictMath.pow(other / own, 1 / CLOSE_CALL));
            misses[count] += Double.isNaN(miss) ? 0 : miss;
        }
    }

    /** At most half of a label's samples vote, so that a label with few is not judged by its farthest. */
    private static double mean(List<Ballot> nearestFirst, int voters, int taught) {
        int count = Math.min(voters, (taught + 1) / 2);
        double cap = FARTHEST * nearestFirst.get(0).distance();
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += i < nearestFirst.size() ? Math.min(cap, nearestFirst.get(i).distance()) : cap;
        }
        return sum / count;
    }

    private static Collection<List<Ballot>> byLabel(List<Ballot> ballots) {
        return ballots.stream()
                .sorted(Comparator.comparingDouble(Ballot::distance))
                .collect(Collectors.groupingBy(Ballot::label, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
