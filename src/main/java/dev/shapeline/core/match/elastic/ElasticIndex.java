package dev.shapeline.core.match.elastic;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.elastic.Reranking.Place;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.profile.Nearest;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.match.profile.SharedTeaching;
import dev.shapeline.core.shape.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides on shapes that vary or bend: a shortlist, an elastic alignment, a vote, and limits calibrated from the gallery. A
 * larger {@code top} only lengthens the list of candidates.
 */
public final class ElasticIndex implements Index {
    private final Templates templates;
    private final List<Specimen> entries;
    private final @Nullable Model model;
    private final SharedTeaching shared;
    private final Neighbours neighbours;
    private final ElasticShortlist shortlist;
    private final LabelSpread calibration;
    private final Reranking ranking;

    private final Vote vote;
    private final Caution caution;
    /** The searches that the indexes of one {@link #atCautions} share. Null in any other, which remembers nothing. */
    private final @Nullable Map<Features, Function<Caution, Proposal>> searched;

    /** An index of no entries. A {@code caution} above 1 turns more parts away, and one below it fewer. */
    public ElasticIndex(double caution) {
        this(Gallery.EMPTY, List.of(), Neighbours.NONE, null, new Templates(), new Caution(caution));
    }

    private ElasticIndex(
            Gallery gallery,
            List<Specimen> allSamples,
            Neighbours oldNeighbours,
            @Nullable ElasticShortlist oldShortlist,
            Templates templates,
            Caution caution) {
        this.templates = templates;
        this.caution = caution;
        searched = null;
        entries = gallery.entries();
        model = gallery.model();
        shared = new SharedTeaching(allSamples, ElasticIndex::lay);
        neighbours = oldNeighbours.over(entries);
        shortlist = new ElasticShortlist(gallery, neighbours.signatures(), oldShortlist);
        calibration = new LabelSpread(entries, neighbours);
        ranking = new Reranking(neighbours);
        vote = new Vote(
                entries,
                neighbours,
                (from, link) -> ranking.scaled(
                        from, link, Comparison.sizeCost(calibration.sizeGapBetween(link.entry(), from))));
    }

    private ElasticIndex(ElasticIndex other, Caution caution, Map<Features, Function<Caution, Proposal>> searched) {
        this.searched = searched;
        this.caution = caution;
        templates = other.templates;
        entries = other.entries;
        model = other.model;
        shared = other.shared;
        neighbours = other.neighbours;
        shortlist = other.shortlist;
        calibration = other.calibration;
        ranking = other.ranking;
        vote = other.vote;
    }

    /** The first of them searches, and the others only judge what it found. */
    @Override
    public List<Index> atCautions(List<Double> levels) {
        Map<Features, Function<Caution, Proposal>> searches = new ConcurrentHashMap<>();
        return levels.stream()
                .<Index>map(level -> new ElasticIndex(this, new Caution(level), searches))
                .toList();
    }

    @Override
    public Index reindex(Gallery gallery) {
        return new ElasticIndex(gallery, gallery.entries(), neighbours, shortlist, templates, caution);
    }

    @Override
    public Index among(Predicate<Specimen> wanted) {
        Gallery part = new Gallery(entries.stream().filter(wanted).toList(), model);
        return new ElasticIndex(part, entries, neighbours, shortlist, templates, caution);
    }

    @Override
    public Template template(Specimen entry) {
        return templates.of(entry, shared.fellowsOf(entry));
    }

    private static Inspection lay(Workpiece entry, Template sample) {
        Probe probe = Probe.of(Signature.of(entry.specimen.silhouette()));
        Signature taught = Signature.of(sample.specimen.silhouette());
        Alignment alignment = Alignment.of(probe, List.of(taught)).get(0);
        return Inspection.of(
                entry,
                sample,
                WarpFit.of(entry.specimen, probe, sample.specimen, alignment, taught)
                        .map(),
                false,
                Inspection.Depth.FAIR);
    }

    @Override
    public Features describe(Workpiece query) {
        return Probe.of(Signature.of(query.specimen.silhouette()));
    }

    @Override
    public Proposal propose(Workpiece query, Features features, int top) {
        Function<Features, Function<Caution, Proposal>> search =
                probe -> new Search(query.specimen, (Probe) probe).propose(query, top);
        return (searched == null ? search.apply(features) : searched.computeIfAbsent(features, search)).apply(caution);
    }

    /** The work on one query. */
    private final class Search {
        private final Specimen query;
        private final Probe probe;
        private final Size size;
        private final double[] coarse;
        private final List<Comparison> comparisons;
        private final double queryScale;

        Search(Specimen query, Probe probe) {
            this.query = query;
            this.probe = probe;
            size = LabelSpread.size(query, query.unit());
            coarse = shortlist.coarse(probe, this::sizeCost);
            comparisons = align(shortlist.choose(query, coarse));
            queryScale = Reranking.queryScale(comparisons);
        }

        /** The proposal at any caution. */
        Function<Caution, Proposal> propose(Workpiece workpiece, int top) {
            Election election = new Election(
                    comparisons,
                    vote,
                    calibration,
                    (one, distance) -> ranking.scaled(distance, one.position(), queryScale));
            Comparison best = election.best;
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
            List<Candidate> candidates = led(best, lengthened(order, top))
                    .limit(top)
                    .map(this::candidate)
                    .toList();
            WarpFit fit = WarpFit.of(
                    query,
                    probe,
                    best.entry(),
                    best.alignment(),
                    neighbours.signatures().get(best.position()));
            Template entry = template(best.entry());
            // A tolerance in mm is held against the part at its real size. Otherwise the pose takes up natural growth.
            Inspection first =
                    Inspection.of(workpiece, entry, fit.map(), entry.statesTolerance(), Inspection.Depth.FULL);
            return level -> new Proposal(
                    first,
                    fit.links(),
                    false,
                    election.unlike(level, size, workpiece, entry),
                    election.rival(level),
                    candidates,
                    runnerUp);
        }

        /** Puts the winner first, with the distance of the entry that it outvoted, so that distances still ascend. */
        private Stream<Place> led(Comparison best, List<Place> order) {
            return Stream.concat(
                    Stream.of(new Place(best.position(), order.get(0).distance())),
                    order.stream().filter(place -> place.entry() != best.position()));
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
                            calibration.sizeGap(positions[i], size)))
                    .toList();
        }

        private double sizeCost(int entry) {
            return Comparison.sizeCost(calibration.sizeGap(entry, size));
        }

        private Candidate candidate(Place place) {
            Specimen entry = entries.get(place.entry());
            return new Candidate(entry.id(), entry.label(), place.distance());
        }
    }
}
