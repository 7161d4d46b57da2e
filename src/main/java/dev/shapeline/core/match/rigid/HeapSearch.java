package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.match.rigid.HeapLeads.LEAST_SEEN;
import static dev.shapeline.core.match.rigid.HeapLeads.ROUGHLY_ALL;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Limits;
import dev.shapeline.core.geometry.NearestMap;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Symmetry;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Explains a clump as taught parts that touch or overlap: takes the pose that explains most of what is left, again and
 * again, and then looks for other entries that could stand in each one's place. For one thread. The thresholds were set by
 * trial on generated heaps.
 */
final class HeapSearch {
    static final int MOST_MEMBERS = 12;

    /** Leads that are fitted for one class of size, at the end of a round, and in the search for one member's rivals. */
    private static final int CLEAN_FITS = 6;

    private static final int FITS_A_ROUND = 16;

    private static final int RIVAL_FITS = 24;

    /** A member is contradicted along no more than this share of its boundary. */
    private static final double MOST_CONTRADICTED = 0.12;

    /** Leads of one entry whose poses differ by less end in the same fit. */
    private static final double SAME_POSE = 0.15;

    /** Entries whose signatures' bands are this near to a member's are its relatives, and are tried in its place. */
    private static final double RELATIVE = 0.2;

    private static final int TURNS = 3;

    /** A pose that passes its inspection takes the place of one that does not, with this share of its score. */
    private static final double AS_GOOD = 0.9;

    /** A piece is taken at once if it newly explains this share of its boundary, and nothing contradicts it. */
    private static final double CLEAN_SEEN = 0.7;

    /** The same share for the piece that gives the scale: at a free size, half of some entry fits many a stranger's corner. */
    private static final double SCALING_SEEN = 0.6;

    private static final int ROUGH_SAMPLES = 24;

    /** A member, and the other poses of any entry, its own included, that follow the same samples. */
    record Claim(Piece piece, List<Piece> alternatives) {}

    private final Workpiece clump;
    private final List<RigidEntry> entries;
    private final Function<RigidEntry, Template> templates;
    private final NearestMap map;
    private final HeapLeads leads;
    private final List<Piece> members = new ArrayList<>();

    HeapSearch(Workpiece clump, List<RigidEntry> entries, Function<RigidEntry, Template> templates) {
        this.clump = clump;
        this.entries = entries;
        this.templates = templates;
        map = new NearestMap(clump.boundary);
        leads = new HeapLeads(clump, entries, map);
    }

    /** Finds the members. A fit to the whole clump that is recognisable gives the scale, where none is known. */
    List<Piece> members(Inspection single) {
        if (single.recognisable()) {
            leads.takeScaleFrom(single.template, single.pose);
        }
        boolean found = true;
        while (found && members.size() < MOST_MEMBERS) {
            found = takeRound();
        }
        return members;
    }

    /** Settles each member against the entries that could stand in its place. The best of them takes it. */
    List<Claim> claims() {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            BitSet free = unexplained(members.get(i));
            List<Piece> pieces = alternatives(members.get(i), free);
            Map<Piece, Double> scores = pieces.stream().collect(toMap(identity(), piece -> piece.score(free)));
            pieces.sort(Comparator.comparing(scores::get, Comparator.reverseOrder()));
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
        BitSet left = new BitSet();
        left.set(0, clump.boundary.x.length);
        members.stream().filter(member -> !member.equals(without)).forEach(member -> left.andNot(member.explained));
        return left;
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
        for (int size = 0; size < HeapLeads.SIZE_CLASSES && left.cardinality() >= ROUGH_SAMPLES / 2; ) {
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
        boolean guessed = leads.lacksScale() && Double.isNaN(clump.size / piece.template.size);
        return !guessed || piece.explains(left) >= SCALING_SEEN * piece.samples;
    }

    /** Fits a lead, unless its place has been explained or tried. */
    private boolean tryLead(HeapLeads.Lead lead, BitSet left, List<HeapLeads.Lead> tried, List<Piece> fitted) {
        if (!left.get(lead.sample()) || !isNew(lead, tried) || fitted.stream().anyMatch(piece -> holds(piece, lead))) {
            return false;
        }
        tried.add(lead);
        fitted.addAll(fit(lead.entry(), lead.pose(), left));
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

    private static boolean isNew(HeapLeads.Lead lead, List<HeapLeads.Lead> tried) {
        return tried.stream()
                .noneMatch(
                        other -> other.entry().equals(lead.entry()) && isSame(other.pose(), lead.pose(), lead.entry()));
    }

    private static boolean isSame(Similarity one, Similarity other, RigidEntry entry) {
        Similarity between = one.inverse().then(other);
        double turn = entry.features.signature.roundish
                ? Math.abs(between.scale() - 1)
                : between.mirrored() ? 1 : Math.hypot(between.a() - 1, between.b());
        return turn + Math.hypot(between.tx(), between.ty()) < SAME_POSE;
    }

    /** A round outline does not show how it is turned, so its teeth and holes are turned to the clump's once it is centred. */
    private List<Piece> fit(RigidEntry entry, Similarity start, BitSet usable) {
        Template template = templates.apply(entry);
        Piece first = Piece.fit(clump, map, entry, template, start, usable);
        List<Piece> pieces = new ArrayList<>(List.of(first));
        if (entry.features.signature.roundish && template.symmetry().order != 0) {
            clump.budget.spend(clump.boundary.x.length);
            Rotations turns = new Rotations(
                    new PolarSignature(
                            clump.boundary, first.pose, entry.quarters().reach()),
                    entry.features.signature);
            for (boolean flipped : template.symmetry().reflection == null ? List.of(false, true) : List.of(false)) {
                pieces.add(Piece.fit(
                        clump,
                        map,
                        entry,
                        template,
                        turns.turns(flipped, Double.POSITIVE_INFINITY, Limits.SYMMETRY).stream()
                                .map(turn -> first.pose.then(turn.move()))
                                .min(Comparator.comparingDouble(pose -> misfit(template, pose)))
                                .orElse(first.pose),
                        usable));
            }
        }
        return pieces;
    }

    /** How far the entry's holes, or without any its outline, lie from the clump's boundary: a keyway picks the tooth. */
    private double misfit(Template template, Similarity pose) {
        Boundary taught = template.boundary;
        Similarity back = pose.inverse();

        int first = taught.rings.size() > 1 ? taught.ringStart[1] : 0;
        int stride = 1 + (taught.x.length - first) / (4 * ROUGH_SAMPLES);
        double sum = 0;
        for (int i = first; i < taught.x.length; i += stride) {
            double gap = Math.min(
                    HeapLeads.ROUGH,
                    pose.scale()
                            * Math.abs(
                                    map.distance(back.x(taught.x[i], taught.y[i]), back.y(taught.x[i], taught.y[i]))));
            sum += gap * gap;
        }
        clump.budget.spend((taught.x.length - first) / stride);
        return sum;
    }

    /** The member, and every other pose of any entry that follows what it alone explains. */
    private List<Piece> alternatives(Piece member, BitSet free) {
        BitSet own = (BitSet) free.clone();
        own.and(member.explained);
        List<HeapLeads.Lead> starts = new ArrayList<>();
        float[] bands = sizeless(member.entry);
        for (RigidEntry entry : entries) {
            if (KdTree.squaredDistance(sizeless(entry), bands, 0) < RELATIVE * RELATIVE) {
                Rotations turns = new Rotations(member.entry.features.signature, entry.features.signature);
                double growth = clump.size / entry.features.size / member.pose.scale();
                Similarity resize = new Similarity(Double.isNaN(growth) ? 1 : growth, 0, 0, 0, false);
                for (boolean flipped : List.of(member.pose.mirrored(), !member.pose.mirrored())) {
                    turns.turns(flipped, RELATIVE, TURNS)
                            .forEach(turn -> starts.add(new HeapLeads.Lead(
                                    entry, member.pose.then(turn.move()).then(resize), 0, 0)));
                }
            }
        }

        int[] probes = own.stream().toArray();
        List<HeapLeads.Lead> hopeful = leads.along(own, starts).stream()
                .map(lead -> new HeapLeads.Lead(lead.entry(), lead.pose(), following(lead, probes), lead.sample()))
                .filter(lead -> lead.support() > 0)
                .sorted(HeapLeads.Lead.BEST_FIRST)
                .toList();
        List<Piece> pieces = new ArrayList<>(List.of(member));
        List<HeapLeads.Lead> tried = new ArrayList<>(List.of(new HeapLeads.Lead(member.entry, member.pose, 0, 0)));
        for (HeapLeads.Lead lead : hopeful) {
            boolean twin = lead.entry().equals(member.entry) && isSymmetricTo(member, lead.pose());
            if (tried.size() <= RIVAL_FITS && !twin && isNew(lead, tried)) {
                tried.add(lead);
                pieces.addAll(fit(lead.entry(), lead.pose(), free));
            }
        }
        return pieces;
    }

    /** Whether a pose lays a member's entry where it is, but for a turn that its symmetry hides. */
    private static boolean isSymmetricTo(Piece member, Similarity pose) {
        Similarity between = member.pose.inverse().then(pose);
        Symmetry symmetry = member.template.symmetry();
        boolean plain = !between.mirrored() || (symmetry.reflection != null && !member.pose.mirrored());
        Similarity turn =
                between.mirrored() && symmetry.reflection != null ? between.then(symmetry.reflection) : between;
        return plain
                && Math.hypot(between.tx(), between.ty()) < SAME_POSE
                && symmetry.equates(turn, Similarity.IDENTITY);
    }

    /** How closely a rough pose follows some samples; 0 if it misses too many to be worth a fit. */
    private double following(HeapLeads.Lead lead, int[] samples) {
        EdgeIndex.Cursor cursor = templates.apply(lead.entry()).edges.cursor();
        int count = Math.min(ROUGH_SAMPLES, samples.length);
        int missed = 0;
        double sum = 0;
        for (int k = 0; k < count && missed <= (1 - ROUGHLY_ALL) * count; k++) {
            int i = samples[7 * k % count * samples.length / count];
            cursor.jump(
                    lead.pose().x(clump.boundary.x[i], clump.boundary.y[i]),
                    lead.pose().y(clump.boundary.x[i], clump.boundary.y[i]));
            missed += Math.abs(cursor.distance) > HeapLeads.ROUGH ? 1 : 0;
            sum += Math.max(0, 1 - Math.abs(cursor.distance) / HeapLeads.ROUGH);
        }
        clump.budget.spend(count);
        return missed <= (1 - ROUGHLY_ALL) * count ? sum : 0;
    }

    private float[] sizeless(RigidEntry entry) {
        return Double.isNaN(clump.size) ? Shortlist.withoutSize(entry.features.bands) : entry.features.bands;
    }
}
