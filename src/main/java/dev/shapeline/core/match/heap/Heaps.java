package dev.shapeline.core.match.heap;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Budget;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.FlipRule;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.match.profile.Rivals;
import dev.shapeline.core.shape.Boundary;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides whether a contour that nothing fits is a heap, and gives each of its members a verdict. Immutable. */
public final class Heaps {
    /** Every entry is looked for, since any may be a rival. Of a larger gallery, samples are left out evenly. */
    public static final int MOST_ENTRIES = 2048;

    /** Two members that share more of one's boundary than this lie flush, as the halves of one larger part would. */
    private static final double FLUSH = 0.1;

    /** A part that only touches another hides about this share of its boundary. */
    private static final double CONTACT = 0.05;

    /** A member of which less is seen could be many a part that was never taught. */
    private static final double ENOUGH_SEEN = 0.5;

    /** A member of which less is seen may be a corner of a stranger. */
    private static final double WELL_SEEN = 0.7;

    /** With this much of the heap unexplained, what sticks to a member is another thing, and not its own burr. */
    private static final double SOMETHING_ELSE = 0.04;

    /** With this much unexplained, members that are all flawed, or none well seen, are the corners of one stranger. */
    private static final double MOSTLY_STRANGE = 0.25;

    /** Beside one known part, a stranger must be this many times as wide as the neck between them. */
    private static final double NECK = 1.5;

    /** A rival that misses a sample by this many times its limit is beaten. */
    private static final double CLEAR_MISS = 1.5;

    private final List<RigidEntry> entries;

    /** For a gallery of no more labels than can be searched. */
    public Heaps(List<RigidEntry> all) {
        Collection<List<RigidEntry>> labels =
                all.stream().collect(Collectors.groupingBy(RigidEntry::label)).values();
        int each = all.size() <= MOST_ENTRIES ? all.size() : MOST_ENTRIES / labels.size();
        entries = labels.stream()
                .flatMap(samples -> {
                    int kept = Math.min(each, samples.size());
                    return IntStream.range(0, kept).mapToObj(i -> samples.get(i * samples.size() / kept));
                })
                .sorted(Comparator.comparing(entry -> entry.specimen.id()))
                .toList();
    }

    /** The members of a contour whose best single fit has failed; null if it is no heap, or if the budget ends first. */
    @Nullable
    public Heap explain(
            Inspection single, Function<RigidEntry, Template> templates, Function<Specimen, Template> frames) {
        Workpiece heap = single.query;
        if (!HeapSigns.areIn(single)) {
            return null;
        }
        try {
            HeapSearch search = new HeapSearch(heap, entries, templates);
            List<Piece> pieces = search.members(single);
            if (!isHeap(pieces, search.unexplained(null), heap.boundary)) {
                return null;
            }
            List<HeapSearch.Claim> claims = search.claims();
            BitSet left = search.unexplained(null);
            if (!isHeap(pieces, left, heap.boundary)) {
                return null;
            }
            double unexplained = (double) left.cardinality() / heap.boundary.x.length;
            List<Member> members = claims.stream()
                    .map(claim -> member(claim, pieces, search, unexplained, frames))
                    .toList();
            boolean allFlawed = members.stream().allMatch(member -> member.verdict() == Verdict.OUT_OF_TOLERANCE);
            return allFlawed && unexplained > MOSTLY_STRANGE ? null : new Heap(members, unexplained);
        } catch (Budget.Exceeded e) {
            return null;
        }
    }

    private static boolean isHeap(List<Piece> pieces, BitSet left, Boundary boundary) {
        if (left.cardinality() > MOSTLY_STRANGE * boundary.x.length
                && pieces.stream().noneMatch(Heaps::isWellSeen)) {
            return false;
        }
        if (pieces.size() == 1) {
            return hasStrangerAttached(left, boundary);
        }
        return pieces.stream().filter(piece -> !liesFlush(piece, pieces)).count() >= 2;
    }

    private static boolean isWellSeen(Piece piece) {
        return piece.explained.cardinality() >= WELL_SEEN * piece.samples;
    }

    private static boolean liesFlush(Piece piece, List<Piece> pieces) {
        return pieces.stream()
                .anyMatch(other -> !other.equals(piece)
                        && piece.explains(other.explained) > FLUSH * Math.max(piece.samples, other.samples));
    }

    /**
     * The end of a longer relative can pass for a small, flawed part that lies on a shorter one, and the body of a stranger
     * for a flawed part of which half is seen.
     */
    private static boolean liesUnderFlawed(Piece piece, List<Piece> pieces) {
        return without(piece, pieces).stream()
                .filter(other -> other.samples < piece.samples || !isWellSeen(other))
                .anyMatch(
                        other -> !other.inspect(without(other, pieces)).passes() && piece.shareUnder(other) > CONTACT);
    }

    private static List<Piece> without(Piece piece, List<Piece> pieces) {
        return pieces.stream().filter(other -> !other.equals(piece)).toList();
    }

    /** Whether the longest unexplained stretch of the outline encloses something much wider than where it is joined. */
    private static boolean hasStrangerAttached(BitSet left, Boundary boundary) {
        int n = boundary.ringStart[1];
        int origin = left.nextClearBit(0);
        int longest = 0;
        int end = 0;
        for (int k = 0, run = 0; k < n; k++) {
            run = left.get((origin + k) % n) ? run + 1 : 0;
            end = run > longest ? origin + k : end;
            longest = Math.max(longest, run);
        }
        if (longest < 4 * SOMETHING_ELSE * n) {
            return false;
        }
        Ring stranger = Ring.of(IntStream.rangeClosed(end - longest + 1, end)
                .boxed()
                .flatMapToDouble(i -> DoubleStream.of(boundary.x[i % n], boundary.y[i % n]))
                .toArray());
        return 2 * stranger.signedArea() / stranger.perimeter()
                > NECK * stranger.point(0).distance(stranger.point(longest - 1));
    }

    private static Member member(
            HeapSearch.Claim claim,
            List<Piece> pieces,
            HeapSearch search,
            double unexplained,
            Function<Specimen, Template> frames) {
        Piece piece = claim.piece();
        List<Piece> others = without(piece, pieces);
        Inspection inspection = piece.inspect(others);
        BitSet own = search.unexplained(piece);
        own.and(piece.explained);
        String rival = claim.alternatives().stream()
                .filter(other -> contests(other, piece, inspection, own, others))
                .map(other -> FlipRule.label(other.entry.specimen.shape(), other.pose.mirrored()))
                .findFirst()
                .orElse(null);
        Specimen frame = piece.template.frame().sample();
        Answer answer =
                new Proposal(inspection, frames.apply(frame), List.of(), true, null, rival, List.of(), null).answer();
        Fit fit = requireNonNull(answer.fit());
        String doubt = null;
        if (answer.verdict() == Verdict.MATCHED
                && (requireNonNull(fit.seen()) < ENOUGH_SEEN || liesFlush(piece, pieces))) {
            doubt = "too little of it is seen on its own to be sure that it is " + inspection.label();
        } else if (answer.verdict() == Verdict.MATCHED && liesUnderFlawed(piece, pieces)) {
            doubt = "like " + inspection.label() + ", but what hides part of it is no good part, and may be more of it";
        } else if (answer.cause() == Cause.FLAW
                && unexplained > SOMETHING_ELSE
                && fit.flaws().stream().allMatch(flaw -> flaw.kind() == Flaw.Kind.EXTRA_MATERIAL)) {
            doubt = "like " + inspection.label() + ", but something that is not taught hides part of it";
        }
        Point grip = fit.pickPoint() == null
                ? fit.pose().toSimilarity().apply(frame.silhouette().centroid())
                : fit.pickPoint();
        double clearance = clearance(inspection.query.boundary, grip, others, search.unexplained(null), piece)
                * piece.pose.scale()
                * piece.template.unit;
        return doubt == null
                ? new Member(
                        answer.verdict(), answer.label(), answer.cause(), answer.reason(), frame.id(), fit, clearance)
                : new Member(Verdict.AMBIGUOUS, null, Cause.TOUCHING, doubt, frame.id(), fit, clearance);
    }

    /** Whether another bin's entry explains a member's own samples about as well, and could lie there. */
    private static boolean contests(Piece other, Piece piece, Inspection inspection, BitSet own, List<Piece> others) {
        if (!Rivals.contests(
                inspection,
                other.template,
                other.pose.mirrored(),
                () -> other.explainsAll(own, CLEAR_MISS) && !inspection.isClearlyMore(other.rms(own), piece.rms(own)),
                () -> other.template.symmetry().reflection == null
                        ? !other.entry.equals(piece.entry) && isMirrorImage(other, piece)
                        : other.entry.equals(piece.entry))) {
            return false;
        }
        Inspection rival = other.inspect(others);
        return rival.deviation().max() <= CLEAR_MISS * rival.limit();
    }

    /** Whether two pieces coincide everywhere, hidden or not. */
    private static boolean isMirrorImage(Piece one, Piece other) {
        Workpiece whole = new Workpiece(one.entry.specimen, one.template.boundary);
        return new Inspection(whole, other.template, one.pose.inverse().then(other.pose), Inspection.Depth.FULL)
                .passes();
    }

    /** From a point to the nearest thing that is not this piece, in the heap's units: 0 where another lies over it. */
    private static double clearance(
            Boundary heap, Point original, List<Piece> others, BitSet unexplained, Piece piece) {
        Point at = heap.toOriginal.inverse().apply(original);
        DoubleStream strangers = unexplained.stream()
                .filter(i -> piece.distance(heap.x[i], heap.y[i]) > 0)
                .mapToDouble(i -> at.distance(new Point(heap.x[i], heap.y[i])));
        return Math.max(
                0,
                DoubleStream.concat(strangers, others.stream().mapToDouble(other -> other.distance(at.x(), at.y())))
                        .min()
                        .orElse(0));
    }
}
