package dev.shapeline.core.match.heap;

import static dev.shapeline.core.match.heap.HeapFits.SAME_POSE;
import static dev.shapeline.core.match.heap.HeapLeads.LEAST_SEEN;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.NearestMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Explains a heap as taught parts that touch or overlap: takes the pose that explains most of what is left, again and
 * again, and then looks for other entries that could stand in each one's place. For one thread. The thresholds were set by
 * trial on generated heaps.
 */
final class HeapSearch {
    static final int MOST_MEMBERS = 12;

    /** Leads that are fitted for one class of size, and at the end of a round. */
    private static final int CLEAN_FITS = 6;

    private static final int FITS_A_ROUND = 16;

    /** A member is contradicted along no more than this share of its boundary. */
    private static final double MOST_CONTRADICTED = 0.12;

    /** A pose that passes its inspection takes the place of one that does not, with this share of its score. */
    private static final double AS_GOOD = 0.9;

    /** A piece is taken at once if it newly explains this share of its boundary, and nothing contradicts it. */
    private static final double CLEAN_SEEN = 0.7;

    /** The same share for the piece that gives the scale: at a free size, half of some entry fits many a stranger's corner. */
    private static final double SCALING_SEEN = 0.6;

    /** A guess at the scale stands if it leaves no more than this share of the heap, as a flaw does. */
    private static final double LITTLE_LEFT = 0.1;

    /** How many guesses at the scale are tried, and within what share two of them are one. */
    private static final int MOST_SCALES = 5;

    private static final double SAME_SCALE = 0.02;

    /** Fewer samples of the heap are no part. */
    private static final int FEWEST_LEFT = 12;

    /** A member, and the other poses of any entry, its own included, that follow the same samples. */
    record Claim(Piece piece, List<Piece> alternatives) {}

    private final Workpiece heap;
    private final HeapLeads leads;
    private final HeapFits fitter;
    private final List<Piece> members = new ArrayList<>();

    HeapSearch(Workpiece heap, List<RigidEntry> entries, Function<RigidEntry, Template> templates) {
        this.heap = heap;
        NearestMap map = new NearestMap(heap.boundary);
        leads = new HeapLeads(heap, entries, map);
        fitter = new HeapFits(heap, entries, templates, map, leads);
    }

    /** Finds the members. A fit to the whole heap that is recognisable gives the scale, where none is known. */
    List<Piece> members(Inspection single) {
        if (single.recognisable()) {
            leads.takeScaleFrom(single.template, single.pose);
        }
        takeRounds();
        if (!members.isEmpty() && heap.isOfFreeSize(members.get(0).template) && !explainsNearlyAll()) {
            tryOtherScales();
        }
        return members;
    }

    /** Settles each member against the entries that could stand in its place. The best of them takes it. */
    List<Claim> claims() {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            BitSet free = unexplained(members.get(i));
            List<Piece> pieces = fitter.alternatives(members.get(i), free);
            double least = AS_GOOD * pieces.get(0).score(free);
            List<Piece> others = new ArrayList<>(members);
            others.remove(i);
            // A mirrored pose stands only if no plain one passes.
            Piece best = Stream.of(false, true)
                    .flatMap(flipped -> pieces.stream().filter(piece -> piece.pose.mirrored() == flipped))
                    .filter(piece ->
                            piece.score(free) >= least && piece.inspect(others).passes())
                    .findFirst()
                    .orElse(pieces.get(0));
            members.set(i, best);
            pieces.remove(best);
            claims.add(new Claim(best, pieces));
        }
        return claims;
    }

    /** The samples that no member explains, leaving one of them out of account. */
    BitSet unexplained(@Nullable Piece without) {
        BitSet left = all();
        members.stream().filter(member -> !member.equals(without)).forEach(member -> left.andNot(member.explained));
        return left;
    }

    private BitSet all() {
        BitSet all = new BitSet();
        all.set(0, heap.boundary.x.length);
        return all;
    }

    private boolean explainsNearlyAll() {
        return unexplained(null).cardinality() <= LITTLE_LEFT * heap.boundary.x.length;
    }

    /**
     * The first member gave the scale, and may have been taken for a relative of another size. So the search starts again
     * from such relatives, and the members that explain the most stand.
     */
    private void tryOtherScales() {
        Piece first = members.get(0);
        BitSet all = all();
        List<Piece> starts = new ArrayList<>(List.of(first));
        double least = AS_GOOD * first.score(all);
        for (Piece other : fitter.alternatives(first, all)) {
            if (starts.size() < MOST_SCALES
                    && other.score(all) >= least
                    && starts.stream().allMatch(start -> Math.abs(start.scale() / other.scale() - 1) > SAME_SCALE)) {
                starts.add(other);
            }
        }
        List<Piece> best = List.copyOf(members);
        for (int i = 1; i < starts.size() && !explainsNearlyAll(); i++) {
            startFrom(List.of(starts.get(i)));
            takeRounds();
            best = score(members) > score(best) ? List.copyOf(members) : best;
        }
        startFrom(best);
    }

    private void startFrom(List<Piece> pieces) {
        members.clear();
        members.addAll(pieces);
        leads.takeScaleFrom(pieces.get(0).template, pieces.get(0).pose);
    }

    private double score(List<Piece> pieces) {
        BitSet left = all();
        double sum = 0;
        for (Piece piece : pieces) {
            sum += piece.score(left);
            left.andNot(piece.explained);
        }
        return sum;
    }

    private void takeRounds() {
        boolean found = true;
        while (found && members.size() < MOST_MEMBERS) {
            found = takeRound();
        }
    }

    /**
     * Takes the pieces that are beyond doubt as it meets them, from the largest down, which leaves less to search for the
     * many small ones; and then the best of the rest. Returns whether another round may find more.
     */
    private boolean takeRound() {
        List<HeapLeads.Lead> tried = new ArrayList<>();
        List<Piece> fitted = new ArrayList<>();
        BitSet left = unexplained(null);
        boolean unscaled = leads.lacksScale();
        for (int size = 0; size < HeapLeads.SIZE_CLASSES && left.cardinality() >= FEWEST_LEFT; ) {
            int before = members.size();
            int fits = 0;
            for (HeapLeads.Lead lead : leads.close(left, size)) {
                if (fits < CLEAN_FITS && tryLead(lead, left, tried, fitted)) {
                    fits++;
                    if (take(fitted, HeapSearch::isClean)) {
                        if (unscaled) {
                            return true;
                        }
                        left = unexplained(null);
                    }
                }
            }
            // Each stretch of an entry leads to one place, so a second copy of a part shows only once the first is
            // taken.
            size += members.size() == before ? 1 : 0;
        }

        int fits = 0;
        for (HeapLeads.Lead lead : leads.loose(left)) {
            fits += fits < FITS_A_ROUND && tryLead(lead, left, tried, fitted) ? 1 : 0;
        }
        return take(fitted, (piece, now) -> isGood(piece, now) && isOfSureSize(piece, now));
    }

    private boolean isOfSureSize(Piece piece, BitSet left) {
        boolean guessed = leads.lacksScale() && heap.isOfFreeSize(piece.template);
        return !guessed || piece.explains(left) >= SCALING_SEEN * piece.samples;
    }

    /** Fits a lead, unless its place has been explained or tried. */
    private boolean tryLead(HeapLeads.Lead lead, BitSet left, List<HeapLeads.Lead> tried, List<Piece> fitted) {
        if (!left.get(lead.sample())
                || !HeapFits.isNew(lead, tried)
                || fitted.stream().anyMatch(piece -> holds(piece, lead))) {
            return false;
        }
        tried.add(lead);
        fitted.addAll(fitter.fit(lead.entry(), lead.pose(), left));
        return true;
    }

    /** Takes the piece that explains most of what is left, for as long as one is good enough. Returns whether any was. */
    private boolean take(List<Piece> fitted, BiPredicate<Piece, BitSet> goodEnough) {
        int before = members.size();
        while (members.size() < MOST_MEMBERS) {
            BitSet now = unexplained(null);
            Optional<Piece> best = fitted.stream()
                    .filter(piece -> goodEnough.test(piece, now))
                    .max(Comparator.comparingDouble(piece -> piece.score(now)));
            if (best.isEmpty()) {
                break;
            }
            members.add(best.get());
            if (members.size() == 1) {
                leads.takeScaleFrom(best.get().template, best.get().pose);
            }
        }
        return members.size() > before;
    }

    private static boolean isClean(Piece piece, BitSet left) {
        return piece.contradicted == 0 && piece.explains(left) >= CLEAN_SEEN * piece.samples && isGood(piece, left);
    }

    /** Whether a piece that fits cleanly has a lead's place already. Its relatives get their turn as rivals. */
    private boolean holds(Piece piece, HeapLeads.Lead lead) {
        Point centre = piece.pose.apply(lead.pose().inverse().apply(new Point(0, 0)));
        double growth = lead.entry().traits.smoothedPerimeter()
                / lead.pose().scale()
                / (piece.entry.traits.smoothedPerimeter() / piece.pose.scale());
        return piece.contradicted == 0
                && piece.explained.cardinality() > 2 * LEAST_SEEN * piece.samples
                && centre.distance(new Point(0, 0)) < 3 * SAME_POSE
                && growth < 1 + SAME_POSE
                && growth > 1 - 2 * SAME_POSE;
    }

    private static boolean isGood(Piece piece, BitSet left) {
        return piece.explains(left) >= LEAST_SEEN * piece.samples
                && piece.contradicted <= MOST_CONTRADICTED * piece.samples
                && piece.score(left) >= LEAST_SEEN / 2 * piece.samples;
    }
}
