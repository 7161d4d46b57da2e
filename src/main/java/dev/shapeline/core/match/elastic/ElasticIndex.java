package dev.shapeline.core.match.elastic;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.elastic.Reranking.Place;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.descriptor.Specimen;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides on shapes that vary or bend: a shortlist, an elastic alignment, and limits calibrated from the gallery. A
 * larger {@code top} only lengthens the list of candidates.
 */
public final class ElasticIndex implements Index {
    private final List<Specimen> entries;
    private final Neighbours neighbours;
    private final ElasticShortlist shortlist;
    private final LabelSpread calibration;
    private final Reranking ranking;

    public ElasticIndex(Gallery gallery) {
        this(gallery, Neighbours.NONE, null);
    }

    private ElasticIndex(Gallery gallery, Neighbours oldNeighbours, @Nullable ElasticShortlist oldShortlist) {
        entries = gallery.entries();
        neighbours = oldNeighbours.over(entries);
        shortlist = new ElasticShortlist(gallery, neighbours.signatures(), oldShortlist);
        calibration = new LabelSpread(entries, neighbours);
        ranking = new Reranking(neighbours);
    }

    @Override
    public Index reindex(Gallery gallery) {
        return new ElasticIndex(gallery, neighbours, shortlist);
    }

    @Override
    public Answer match(Specimen query, int top) {
        return new Search(query).answer(top);
    }

    /** The work on one query. */
    private final class Search {
        private final Specimen query;
        private final Probe probe;
        private final double logSize;
        private final double[] coarse;
        private final List<Comparison> trials;
        private final double queryScale;

        Search(Specimen query) {
            this.query = query;
            probe = Probe.of(Signature.of(query.silhouette()));
            logSize = LabelSpread.logSize(query);
            coarse = shortlist.coarse(probe, this::sizeCost);
            trials = align(shortlist.choose(query, coarse));
            queryScale = Reranking.queryScale(trials);
        }

        Answer answer(int top) {
            Comparison best = trials.stream()
                    .min(Comparator.comparingDouble(trial -> scaled(trial, trial.distance())))
                    .orElseThrow();
            String bestLabel = best.entry().label();
            IntPredicate otherLabel = i -> !entries.get(i).label().equals(bestLabel);
            boolean contested = trials.stream().mapToInt(Comparison::position).anyMatch(otherLabel);
            List<Place> order = ranking.order(trials, this::sizeCost, top, contested ? otherLabel : i -> true);
            Candidate runnerUp = order.stream()
                    .filter(place -> otherLabel.test(place.entry()))
                    .findFirst()
                    .map(this::candidate)
                    .orElse(null);
            List<Candidate> candidates = lengthened(order, top).stream()
                    .limit(top)
                    .map(this::candidate)
                    .toList();
            Fit fit = WarpFit.of(query, probe, best, neighbours.signatures().get(best.position()));
            Decision decision = Decision.of(query, best, fit, recognised(best), rival(best));
            return new Answer(
                    query.id(), decision.verdict(), decision.label(), decision.reason(), candidates, runnerUp, fit);
        }

        /** Whether the outline is within the limit of some entry of the best label, whatever its size. */
        private boolean recognised(Comparison best) {
            return trials.stream()
                    .anyMatch(trial -> trial.label().equals(best.label())
                            && trial.alignment().distance() <= calibration.limit(trial.position()));
        }

        /** The nearest trial of another label that is not clearly beaten, or that only local scaling put behind. */
        private @Nullable Comparison rival(Comparison best) {
            double plain = trials.stream()
                    .filter(trial -> trial.label().equals(best.label()))
                    .mapToDouble(Comparison::distance)
                    .min()
                    .orElseThrow();
            double scaled = scaled(best, best.distance());
            return trials.stream()
                    .filter(trial -> !trial.label().equals(best.label()))
                    .filter(trial -> trial.rivalry() <= plain || !Margin.clear(scaled, scaled(trial, trial.rivalry())))
                    .min(Comparator.comparingDouble(trial -> scaled(trial, trial.rivalry())))
                    .orElse(null);
        }

        /** Adds entries that no chain reached. They had no say in the verdict, so they come last. */
        private List<Place> lengthened(List<Place> order, int top) {
            if (order.size() >= Math.min(top, entries.size())) {
                return order;
            }
            BitSet listed = new BitSet();
            order.forEach(place -> listed.set(place.entry()));
            double last = order.get(order.size() - 1).distance();
            List<Place> longer = new ArrayList<>(order);
            for (int i : Nearest.of(coarse, top - order.size(), i -> !listed.get(i))) {
                longer.add(new Place(i, last + coarse[i]));
            }
            return longer;
        }

        private List<Comparison> align(int[] positions) {
            List<Alignment> alignments = Alignment.of(
                    probe,
                    Arrays.stream(positions)
                            .mapToObj(neighbours.signatures()::get)
                            .toList());
            return IntStream.range(0, positions.length)
                    .mapToObj(i -> new Comparison(
                            positions[i],
                            entries.get(positions[i]),
                            alignments.get(i),
                            calibration.sizeGap(positions[i], logSize)))
                    .toList();
        }

        private double sizeCost(int entry) {
            return Comparison.sizeCost(calibration.sizeGap(entry, logSize));
        }

        private double scaled(Comparison trial, double distance) {
            return ranking.scaled(distance, trial.position(), queryScale);
        }

        private Candidate candidate(Place place) {
            Specimen entry = entries.get(place.entry());
            return new Candidate(entry.id(), entry.label(), place.distance());
        }
    }
}
