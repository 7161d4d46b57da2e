package dev.shapeline.core.match.elastic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Orders entries with the help of the gallery's own structure, without reading a label.
 *
 * <p>Distances are scaled locally: a plain shape is fairly near to everything, so an entry in a crowd has to be nearer
 * than one that stands alone. Then an entry may be reached through a chain of neighbours, whose length is the 4-norm of
 * its steps, so that many short steps along one kind beat a leap to another. Every chain counts as clearly longer than
 * the shortest direct distance, so the first entry and those about as near are as measured directly.
 */
final class Reranking {
    /** Neighbours whose mean distance says how crowded a place is. */
    private static final int CROWD = 8;

    /** A usual value of that mean. Adding it, and capping the mean, keeps scales within a factor of 2.3 of another. */
    private static final double USUAL = 0.5;

    private static final double SPARSEST = 1;

    /** How far distances follow the crowding; chosen on the Swedish leaves and MPEG-7. */
    private static final double SCALE_POWER = 0.75;

    /** An entry, by its position in the gallery. */
    record Place(int entry, double distance) {}

    private static final Comparator<Place> ORDER =
            Comparator.comparingDouble(Place::distance).thenComparingInt(Place::entry);

    private final Neighbours neighbours;
    private final double[] scales;

    Reranking(Neighbours neighbours) {
        this.neighbours = neighbours;
        scales = IntStream.range(0, neighbours.signatures().size())
                .mapToDouble(i -> scale(neighbours.of(i).stream().mapToDouble(Neighbours.Link::distance)))
                .toArray();
    }

    /** The query's own scale, measured as if it stood in the place of its nearest entry. */
    static double queryScale(List<Comparison> trials) {
        return scale(trials.stream()
                .mapToDouble(trial -> trial.alignment().distance())
                .sorted()
                .skip(1));
    }

    /** The scaled distance from an entry to one of its neighbours. */
    double scaled(int from, Neighbours.Link link, double sizeCost) {
        return scaled(link.distance() + sizeCost, link.entry(), scales[from]);
    }

    double scaled(double distance, int entry, double queryScale) {
        return distance / (queryScale * scales[entry]);
    }

    /**
     * Entries that the trials lead to, nearest first, by Dijkstra's algorithm. It stops once it has {@code count} and
     * one of them is {@code wanted}, or there are no more.
     *
     * @param sizeCost what an entry's size adds to the distance from the query
     */
    List<Place> order(List<Comparison> trials, IntToDoubleFunction sizeCost, int count, IntPredicate wanted) {
        double queryScale = queryScale(trials);
        PriorityQueue<Place> queue = new PriorityQueue<>(ORDER);
        double[] shortest = new double[scales.length];
        Arrays.fill(shortest, Double.POSITIVE_INFINITY);
        for (Comparison trial : trials) {
            shortest[trial.position()] = scaled(trial.distance(), trial.position(), queryScale);
            queue.add(new Place(trial.position(), shortest[trial.position()]));
        }
        List<Place> order = new ArrayList<>();
        BitSet settled = new BitSet();
        boolean satisfied = false;
        while (!queue.isEmpty() && !(satisfied && order.size() >= count)) {
            Place place = queue.remove();
            if (settled.get(place.entry())) {
                continue;
            }
            settled.set(place.entry());
            order.add(place);
            satisfied |= wanted.test(place.entry());
            double behind =
                    Math.max(place.distance(), Margin.beyond(order.get(0).distance()));
            for (Neighbours.Link link : neighbours.of(place.entry())) {

                double length = chain(behind, scaled(place.entry(), link, sizeCost.applyAsDouble(link.entry())));
                if (length < shortest[link.entry()]) {
                    shortest[link.entry()] = length;
                    queue.add(new Place(link.entry(), length));
                }
            }
        }
        return order;
    }

    private static double chain(double length, double step) {
        double sum = length * length * length * length + step * step * step * step;
        return Math.max(length, Math.sqrt(Math.sqrt(sum)));
    }

    private static double scale(DoubleStream distances) {
        double mean = distances.sorted().limit(CROWD).average().orElse(USUAL);
        return StrictMath.pow((Math.min(mean, SPARSEST) + USUAL) / (2 * USUAL), SCALE_POWER);
    }
}
