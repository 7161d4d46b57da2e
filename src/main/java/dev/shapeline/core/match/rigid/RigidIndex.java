package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Fellows;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Placement;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.RigidFeatures;
import dev.shapeline.core.match.heap.Heaps;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.match.profile.Rivals;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code parts} profile: the spectrum shortlists, and a rigid fit over outline and holes finds the pose. */
public final class RigidIndex implements Index {

    /** The share of both outlines that coincides when only the holes differ. */
    private static final double SAME_OUTLINE = 0.9;

    /** With more attached, this much of the entry is found, and a share of the query that is smaller by this. */
    private static final double TOUCHING_SEEN = 0.6;

    private static final double TOUCHING_EXCESS = 0.15;

    private final Templates templates;

    private final Shortlist shortlist;
    /** In the order of their ids: all, and those that are no repeat of another sample. */
    private final List<RigidEntry> entries;

    private final List<RigidEntry> searched;
    /** The labels that have several samples. */
    private final Map<String, LabelSamples> sampled;

    private final @Nullable Model model;

    private final int labels;
    /** Built for the first contour that is searched. Threads may race to build the same. */
    private volatile @Nullable Heaps heaps;

    /** An index of no entries. */
    public RigidIndex() {
        this(Gallery.EMPTY, List.of(), Map.of(), new Templates());
    }

    private RigidIndex(
            Gallery gallery, List<RigidEntry> known, Map<String, LabelSamples> earlier, Templates templates) {
        this.templates = templates;
        entries = gallery.entries().parallelStream()
                .map(specimen -> Objects.requireNonNullElseGet(find(known, specimen), () -> new RigidEntry(specimen)))
                .toList();

        Map<String, RigidEntry> firsts = new HashMap<>(2 * entries.size());
        Map<String, List<RigidEntry>> several = new HashMap<>();
        for (RigidEntry entry : entries) {
            RigidEntry first = firsts.putIfAbsent(entry.label(), entry);
            if (first != null) {
                several.computeIfAbsent(entry.label(), label -> new ArrayList<>(List.of(first)))
                        .add(entry);
            }
        }
        labels = firsts.size();
        sampled = several.values().parallelStream()
                .map(samples -> {
                    LabelSamples before = earlier.get(samples.get(0).label());
                    return before != null && before.taught.equals(samples) ? before : new LabelSamples(samples);
                })
                .collect(Collectors.toMap(samples -> samples.taught.get(0).label(), samples -> samples));
        searched = sampled.isEmpty()
                ? entries
                : Stream.concat(
                                entries.stream().filter(entry -> !sampled.containsKey(entry.label())),
                                sampled.values().parallelStream().map(LabelSamples::distinct).toList().stream()
                                        .flatMap(List::stream))
                        .sorted(Comparator.comparing(entry -> entry.specimen.id()))
                        .toList();
        model = gallery.model();
        shortlist = new Shortlist(searched, model);
    }

    private RigidIndex(RigidIndex whole, List<RigidEntry> searched) {
        this.searched = searched;
        templates = whole.templates;
        entries = whole.entries;
        sampled = whole.sampled;
        model = whole.model;
        labels = (int) searched.stream().map(RigidEntry::label).distinct().count();
        shortlist = new Shortlist(searched, model);
    }

    @Override
    public Index among(Predicate<Specimen> wanted) {
        return new RigidIndex(
                this,
                searched.stream().filter(entry -> wanted.test(entry.specimen)).toList());
    }

    private static @Nullable RigidEntry find(List<RigidEntry> entries, Specimen specimen) {
        RigidEntry found = Gallery.withId(entries, entry -> entry.specimen.id(), specimen.id());
        return found != null && found.specimen.equals(specimen) ? found : null;
    }

    @Override
    public @Nullable Heap separate(Proposal failed) {
        boolean otherSize = failed.unlike() != null && failed.unlike().cause() == Cause.WRONG_SIZE;
        return failed.first().passes() || otherSize || labels > Heaps.MOST_ENTRIES
                ? null
                : heaps().explain(failed.first(), this::template, this::template);
    }

    private Heaps heaps() {
        Heaps built = heaps;
        if (built == null) {
            built = new Heaps(searched);
            heaps = built;
        }
        return built;
    }

    /** An entry with what it has from the other samples of its label. */
    Template template(RigidEntry entry) {
        LabelSamples samples = sampled.get(entry.label());
        return templates.of(entry.specimen, samples == null ? Fellows.NONE : samples.fellowsOf(entry));
    }

    @Override
    public Template template(Specimen entry) {
        return template(requireNonNull(find(entries, entry)));
    }

    @Override
    public RigidIndex reindex(Gallery gallery) {
        return new RigidIndex(gallery, entries, sampled, templates);
    }

    @Override
    public Specimen entry(Specimen taught, Boundary boundary) {
        return taught.lean(RigidEntry.Traits.of(taught, boundary));
    }

    @Override
    public Features describe(Workpiece query) {
        return new RigidFeatures(query.specimen, query.specimen.unit(), query.boundary);
    }

    @Override
    public Proposal propose(Workpiece query, Features features, int top) {
        EntrySearch search = new EntrySearch(query, (RigidFeatures) features, shortlist, this::template);
        return propose(search, search.run(), top);
    }

    /** Fits every entry: slow, and the reference that the shortlist is measured against. */
    public Proposal proposeExhaustively(Workpiece query) {
        EntrySearch search = new EntrySearch(query, (RigidFeatures) describe(query), shortlist, this::template);
        return propose(search, search.runExhaustively(), 1);
    }

    private Proposal propose(EntrySearch search, List<Inspection> tried, int top) {
        Inspection first = first(tried);
        Proposal.Unlike unlike = null;
        if (!first.passes()) {
            Inspection resized = first.query.size.unit().hasLength() ? search.atAnotherSize() : null;
            if (resized != null && (!first.recognisable() || first.isClearlyFartherThan(resized))) {
                first = Inspection.of(first.query, resized.template, resized.map(), true, Inspection.Depth.FAIR);
                unlike = wrongSize(resized, first.recognisable());
            } else if (!first.recognisable()) {
                unlike = unlike(first);
            }
        }
        boolean framed = (first.passes() || first.recognisable()) && !Placement.isCopy(first);
        Specimen frame = framed ? first.template.frame().sample() : first.template.specimen;
        return propose(
                search,
                tried,
                first,
                frame.equals(first.template.specimen) ? first.template : template(frame),
                unlike,
                top);
    }

    private Proposal propose(
            EntrySearch search,
            List<Inspection> tried,
            Inspection first,
            Template frame,
            Proposal.@Nullable Unlike unlike,
            int top) {
        String label = first.template.specimen.label();
        List<Candidate> ranked = new ArrayList<>(List.of(
                new Candidate(frame.specimen.id(), label, candidate(first, 0).distance())));
        // The first may lead for its tolerance or its hand, and no later one is shown as nearer.
        double least = ranked.get(0).distance();
        tried.stream()
                .filter(one -> !one.template.specimen.equals(frame.specimen))
                .forEach(one -> ranked.add(candidate(one, least)));
        int extra = labels > 1 && ranked.stream().allMatch(one -> one.label().equals(label)) ? 1 : 0;
        if (extra > 0) {
            search.untried(entry -> !entry.label().equals(label))
                    .findFirst()
                    .ifPresent(one -> ranked.add(candidate(one.estimate(), least)));
        }
        Candidate runnerUp = ranked.stream()
                .filter(one -> !one.label().equals(label))
                .findFirst()
                .orElse(null);
        // What only fills the list is an estimate, which must not displace the runner-up.
        search.untried(entry -> !entry.specimen.equals(frame.specimen))
                .limit(Math.max(0, top - (ranked.size() - extra)))
                .map(one -> candidate(
                        one.entry.specimen,
                        one.guessedDistance() / first.query.boundary.diameter(),
                        runnerUp == null || one.entry.label().equals(label) ? least : runnerUp.distance()))
                .forEach(ranked::add);
        ranked.sort(Comparator.comparingDouble(Candidate::distance));
        return new Proposal(
                first,
                frame,
                List.of(),
                true,
                unlike,
                first.passes() ? rival(first, tried) : null,
                List.copyOf(ranked.subList(0, Math.min(top, ranked.size()))),
                runnerUp);
    }

    private static Candidate candidate(Inspection one, double least) {
        return candidate(one.template.specimen, one.distance / one.query.boundary.diameter(), least);
    }

    private static Candidate candidate(Specimen entry, double distance, double least) {
        return new Candidate(entry.id(), entry.label(), Math.max(least, distance));
    }

    /**
     * The nearest pose that passes, unless that is mirrored and a plain one is about as near. With none, the one that the
     * search has looked at most closely.
     */
    private static Inspection first(List<Inspection> tried) {
        Inspection nearest = null;
        Inspection deepest = tried.get(0);
        for (Inspection one : tried) {
            deepest = one.depth.compareTo(deepest.depth) > 0 ? one : deepest;
            if (one.passes()) {
                nearest = nearest == null ? one : nearest;
                boolean sameLabel = one.template.specimen.label().equals(nearest.template.specimen.label());
                if (!one.mirrored() && (sameLabel || !one.isClearlyFartherThan(nearest))) {
                    return one;
                }
            }
        }
        return requireNonNullElse(nearest, deepest);
    }

    private static @Nullable String rival(Inspection first, List<Inspection> tried) {
        return tried.stream()
                .filter(other -> Rivals.contests(
                        first,
                        other.template,
                        other.mirrored(),
                        () -> other.holesAgree() && !other.isClearlyFartherThan(first),
                        () -> !first.isClearlyFartherThan(other)))
                .map(Inspection::label)
                .findFirst()
                .orElse(null);
    }

    private static Proposal.Unlike wrongSize(Inspection resized, boolean recognisable) {
        double growth = resized.query.size.over(resized.template.size) / resized.pose.scale();
        return new Proposal.Unlike(
                Cause.WRONG_SIZE, Reasons.wrongSize(resized.query, resized.template, growth), recognisable);
    }

    private static Proposal.Unlike unlike(Inspection nearest) {
        String label = nearest.template.specimen.label();
        double seen = nearest.backwards().outlineShare();
        if (seen > SAME_OUTLINE && !nearest.holesAgree() && nearest.forwards.outlineShare() > SAME_OUTLINE) {
            return new Proposal.Unlike(Cause.HOLES, "the outline of " + label + ", but it " + Reasons.holes(nearest));
        }
        if (seen >= TOUCHING_SEEN && nearest.forwards.outlineShare() < seen - TOUCHING_EXCESS) {
            return new Proposal.Unlike(
                    Cause.NOTHING_FITS, Reasons.percent(seen) + " of " + label + " is there, with more attached");
        }
        return new Proposal.Unlike(
                Cause.NOTHING_FITS,
                "nothing taught fits"
                        + (nearest.query.isOfFreeSize(nearest.template)
                                ? ""
                                : " this part, " + Reasons.across(nearest.query))
                        + ": the nearest is " + label + ", which is up to "
                        + Reasons.length(nearest.largestGap().max(), nearest) + " off");
    }
}
