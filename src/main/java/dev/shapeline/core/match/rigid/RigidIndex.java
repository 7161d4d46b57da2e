package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.profile.Proposal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code parts} profile: the spectrum shortlists, and a rigid fit over outline and holes finds the pose. */
public final class RigidIndex implements Index {
    /** Sizes that differ by less are the same to a calibrated camera. */
    private static final double SAME_SIZE = 0.01;

    /** An entry whose signature is farther off than this will not pass at any size. */
    private static final double SAME_SHAPE_GAP = 0.05;

    /** The share of both outlines that coincides when only the holes differ. */
    private static final double SAME_OUTLINE = 0.9;

    /** With a second part attached, this much of the entry is found, and a share of the query that is smaller by this. */
    private static final double TOUCHING_SEEN = 0.6;

    private static final double TOUCHING_EXCESS = 0.15;

    private final Templates templates;
    private final List<RigidEntry> entries;
    private final Shortlist shortlist;
    private final boolean oneLabel;

    /** An index of no entries. */
    public RigidIndex() {
        this(Gallery.EMPTY, List.of(), new Templates());
    }

    private RigidIndex(Gallery gallery, List<RigidEntry> earlier, Templates templates) {
        this.templates = templates;
        Map<Specimen, RigidEntry> known = new HashMap<>();
        earlier.forEach(entry -> known.put(entry.specimen, entry));
        entries = gallery.entries().parallelStream()
                .map(specimen -> Objects.requireNonNullElseGet(known.get(specimen), () -> new RigidEntry(specimen)))
                .toList();
        shortlist = new Shortlist(entries, gallery.model());
        oneLabel = entries.stream().map(RigidEntry::label).distinct().limit(2).count() < 2;
    }

    @Override
    public RigidIndex reindex(Gallery gallery) {
        return new RigidIndex(gallery, entries, templates);
    }

    @Override
    public Features describe(Workpiece query) {
        return new RigidFeatures(query.specimen, query.boundary);
    }

    @Override
    public Proposal propose(Workpiece query, Features features, int top) {
        EntrySearch search = new EntrySearch(query, (RigidFeatures) features, shortlist, templates);
        return propose(search, search.run(), top);
    }

    /** Fits every entry: slow, and the reference that the shortlist is measured against. */
    public Proposal proposeExhaustively(Workpiece query) {
        EntrySearch search = new EntrySearch(query, (RigidFeatures) describe(query), shortlist, templates);
        return propose(search, search.runExhaustively(), 1);
    }

    private Proposal propose(EntrySearch search, List<Inspection> tried, int top) {
        Inspection first = first(tried);
        String label = first.template.specimen.label();
        List<Candidate> ranked = new ArrayList<>(List.of(candidate(first, 0)));
        // The first may lead for its tolerance or its hand, and no later one is shown as nearer.
        double least = ranked.get(0).distance();
        tried.stream().filter(one -> !one.equals(first)).forEach(one -> ranked.add(candidate(one, least)));
        if (!oneLabel && ranked.stream().allMatch(one -> one.label().equals(label))) {
            search.untried(entry -> !entry.label().equals(label))
                    .findFirst()
                    .ifPresent(one -> ranked.add(candidate(one, least)));
        }
        Candidate runnerUp = ranked.stream()
                .filter(one -> !one.label().equals(label))
                .findFirst()
                .orElse(null);
        // What only fills the list is an estimate, which must not displace the runner-up.
        search.untried(entry -> true)
                .limit(Math.max(0, top - tried.size()))
                .map(one -> candidate(
                        one,
                        runnerUp == null || one.template.specimen.label().equals(label) ? least : runnerUp.distance()))
                .forEach(ranked::add);
        ranked.sort(Comparator.comparingDouble(Candidate::distance));
        return new Proposal(
                first,
                List.of(),
                true,
                first.passes() || first.recognisable()
                        ? null
                        : new Proposal.Unlike(Cause.NOTHING_FITS, unlike(first, search)),
                first.passes() ? rival(first, tried) : null,
                List.copyOf(ranked.subList(0, Math.min(top, ranked.size()))),
                runnerUp);
    }

    private static Candidate candidate(Inspection one, double least) {
        Specimen entry = one.template.specimen;
        return new Candidate(entry.id(), entry.label(), Math.max(least, one.distance / one.query.boundary.diameter()));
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
        for (Inspection other : tried) {
            // Where both hands of a part are taught, each fits the other mirrored, and the plain fit stands.
            boolean otherHand = other.mirrored() && !first.mirrored() && !first.isClearlyFartherThan(other);
            boolean sameBin = other.label().equals(first.label()) && other.isTurnedAway() == first.isTurnedAway();
            if (!sameBin && !otherHand && other.holesAgree() && !other.isClearlyFartherThan(first)) {
                return other.label();
            }
        }
        return null;
    }

    private static String unlike(Inspection nearest, EntrySearch search) {
        String label = nearest.template.specimen.label();
        double growth = nearest.query.size / nearest.template.size;
        if (Math.abs(growth - 1) > SAME_SIZE) {
            PoseSearch freed = search.atAnySize(nearest);
            if (freed.gap() < SAME_SHAPE_GAP && freed.fit().passes()) {
                return "the shape of " + label + " at "
                        + Reasons.percent(growth / freed.best().pose.scale())
                        + " of its size: teach this size, or check the calibration";
            }
        }
        double seen = nearest.backwards().outlineShare();
        if (seen > SAME_OUTLINE && !nearest.holesAgree() && nearest.forwards.outlineShare() > SAME_OUTLINE) {
            return "the outline of " + label + ", but it " + Reasons.holes(nearest);
        }
        if (seen >= TOUCHING_SEEN && nearest.forwards.outlineShare() < seen - TOUCHING_EXCESS) {
            return Reasons.percent(seen) + " of " + label + " is there, with more attached: parts may be touching";
        }
        return "nothing taught fits: the nearest is " + label + ", with " + Reasons.percent(seen)
                + " of its outline found";
    }
}
