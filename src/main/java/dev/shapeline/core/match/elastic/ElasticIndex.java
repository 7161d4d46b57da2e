package dev.shapeline.core.match.elastic;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.elastic.Reranking.Place;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.profile.Nearest;
import dev.shapeline.core.match.profile.Proposal;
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
    private final Templates templates;
    private final List<Specimen> entries;
    private final Neighbours neighbours;
    private final ElasticShortlist shortlist;
    private final LabelSpread calibration;
    private final Reranking ranking;

    /** An index of no entries. */
    public ElasticIndex() {
        this(Gallery.EMPTY, Neighbours.NONE, null, new Templates());
    }

    private ElasticIndex(
            Gallery gallery, Neighbours oldNeighbours, @Nullable ElasticShortlist oldShortlist, Templates templates) {
        this.templates = templates;
        entries = gallery.entries();
        neighbours = oldNeighbours.over(entries);
        shortlist = new ElasticShortlist(gallery, neighbours.signatures(), oldShortlist);
        calibration = new LabelSpread(entries, neighbours);
        ranking = new Reranking(neighbours);
    }

    @Override
    public Index reindex(Gallery gallery) {
        return new ElasticIndex(gallery, neighbours, shortlist, templates);
    }

    @Override
    public Features describe(Workpiece query) {
        return Probe.of(Signature.of(query.specimen.silhouette()));
    }

    @Override
    public Proposal propose(Workpiece query, Features features, int top) {
        return new Search(query.specimen, (Probe) features).propose(query, top);
    }

    /** The work on one query. */
    private final class Search {
        private final Specimen query;
        private final Probe probe;
        private final double logSize;
        private final double[] coarse;
        private final List<Comparison> comparisons;
        private final double queryScale;

        Search(Specimen query, Probe probe) {
            this.query = query;
            this.probe = probe;
            logSize = LabelSpread.logSize(query);
            coarse = shortlist.coarse(probe, this::sizeCost);
            comparisons = align(shortlist.choose(query, coarse));
            queryScale = Reranking.queryScale(comparisons);
        }

        Proposal propose(Workpiece workpiece, int top) {
            Comparison best = comparisons.stream()
                    .min(Comparator.comparingDouble(one -> scaled(one, one.distance())))
                    .orElseThrow();
            String bestLabel = best.entry().label();
            IntPredicate otherLabel = i -> !entries.get(i).label().equals(bestLabel);
            boolean contested =
                    comparisons.stream().mapToInt(Comparison::position).anyMatch(otherLabel);
            List<Place> order = ranking.order(comparisons, this::sizeCost, top, contested ? otherLabel : i -> true);
            Candidate runnerUp = order.stream()
                    .filter(place -> otherLabel.test(place.entry()))
                    .findFirst()
                    .map(this::candidate)
                    .orElse(null);
            List<Candidate> candidates = lengthened(order, top).stream()
                    .limit(top)
                    .map(this::candidate)
                    .toList();
            WarpFit fit = WarpFit.of(query, probe, best, neighbours.signatures().get(best.position()));
            Template entry = templates.of(best.entry());
            // A tolerance in mm is held against the part at its real size. Otherwise the pose takes up natural growth.
            Inspection first =
                    Inspection.of(workpiece, entry, fit.map(), entry.statesTolerance(), Inspection.Depth.FULL);
            Comparison rival = best.turnedAway() ? null : rival(best);
            return new Proposal(
                    first,
                    fit.links(),
                    false,
                    unlike(best),
                    rival == null ? null : rival.label(),
                    candidates,
                    runnerUp);
        }

        private Proposal.@Nullable Unlike unlike(Comparison best) {
            if (!recognised(best)) {
                return new Proposal.Unlike(
                        Cause.NOTHING_FITS,
                        "unlike anything taught: the nearest is " + best.label()
                                + "; if it is one, teach it as a sample");
            }
            double ratio = StrictMath.exp(logSize - LabelSpread.logSize(best.entry()));
            return best.sizeFits()
                    ? null
                    : new Proposal.Unlike(
                            Cause.WRONG_SIZE,
                            "shaped like " + best.label() + " but " + Reasons.percent(ratio)
                                    + " of its size: check mmPerUnit, or teach this size");
        }

        /** Whether the outline is within the limit of some entry of the best label, whatever its size. */
        private boolean recognised(Comparison best) {
            return comparisons.stream()
                    .anyMatch(one -> one.label().equals(best.label())
                            && one.alignment().distance() <= calibration.limit(one.position()));
        }

        /** The nearest one of another label that is not clearly beaten, or that only local scaling put behind. */
        private @Nullable Comparison rival(Comparison best) {
            double plain = comparisons.stream()
                    .filter(one -> one.label().equals(best.label()))
                    .mapToDouble(Comparison::distance)
                    .min()
                    .orElseThrow();
            double scaled = scaled(best, best.distance());
            return comparisons.stream()
                    .filter(one -> !one.label().equals(best.label()))
                    .filter(one -> one.rivalry() <= plain || !Margin.clear(scaled, scaled(one, one.rivalry())))
                    .min(Comparator.comparingDouble(one -> scaled(one, one.rivalry())))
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

        private double scaled(Comparison one, double distance) {
            return ranking.scaled(distance, one.position(), queryScale);
        }

        private Candidate candidate(Place place) {
            Specimen entry = entries.get(place.entry());
            return new Candidate(entry.id(), entry.label(), place.distance());
        }
    }
}
