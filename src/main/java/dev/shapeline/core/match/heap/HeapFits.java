package dev.shapeline.core.match.heap;

import static dev.shapeline.core.match.heap.HeapLeads.ROUGHLY_ALL;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Symmetry;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.RigidFeatures;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.NearestMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Turns leads into pieces of one heap, and finds the pieces that could stand in another's place. For one thread. The
 * thresholds were set by trial on generated heaps.
 */
final class HeapFits {
    /** Leads of one entry whose poses differ by less end in the same fit. */
    static final double SAME_POSE = 0.15;

    /** Entries whose signatures' bands are this near to a member's are its relatives, and are tried in its place. */
    private static final double RELATIVE = 0.2;

    private static final int TURNS = 3;

    /** Leads that are fitted in the search for one member's rivals. */
    private static final int RIVAL_FITS = 24;

    private static final int ROUGH_SAMPLES = 24;

    private final Workpiece heap;
    private final List<RigidEntry> entries;
    private final Function<RigidEntry, Template> templates;
    private final NearestMap map;
    private final HeapLeads leads;

    HeapFits(
            Workpiece heap,
            List<RigidEntry> entries,
            Function<RigidEntry, Template> templates,
            NearestMap map,
            HeapLeads leads) {
        this.heap = heap;
        this.entries = entries;
        this.templates = templates;
        this.map = map;
        this.leads = leads;
    }

    static boolean isNew(HeapLeads.Lead lead, List<HeapLeads.Lead> tried) {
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

    /** A round outline does not show how it is turned, so its teeth and holes are turned to the heap's once it is centred. */
    List<Piece> fit(RigidEntry entry, Similarity start, BitSet usable) {
        Template template = templates.apply(entry);
        Piece first = Piece.fit(heap, map, entry, template, start, usable);
        List<Piece> pieces = new ArrayList<>(List.of(first));
        if (entry.features.signature.roundish && template.symmetry().order != 0) {
            heap.budget.spend(heap.boundary.x.length);
            Rotations turns = new Rotations(
                    new PolarSignature(
                            heap.boundary, first.pose, entry.quarters().reach()),
                    entry.features.signature);
            for (boolean flipped : template.symmetry().reflection == null ? List.of(false, true) : List.of(false)) {
                pieces.add(Piece.fit(
                        heap,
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

    /** How far the entry's holes, or without any its outline, lie from the heap's boundary: a keyway picks the tooth. */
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
        heap.budget.spend((taught.x.length - first) / stride);
        return sum;
    }

    /** The member, and every other pose of any entry that follows what it alone explains, best first. */
    List<Piece> alternatives(Piece member, BitSet free) {
        BitSet own = (BitSet) free.clone();
        own.and(member.explained);
        List<HeapLeads.Lead> starts = new ArrayList<>();
        RigidFeatures like =
                heap.isOfFreeSize(member.template) ? member.entry.features.withoutSize() : member.entry.features;
        for (RigidEntry entry : entries) {
            if (like.bandsTo(entry.features) < RELATIVE) {
                Rotations turns = new Rotations(member.entry.features.signature, entry.features.signature);
                double growth = heap.size.over(entry.features.size) / member.pose.scale();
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
        Map<Piece, Double> scores = pieces.stream().collect(toMap(identity(), piece -> piece.score(free)));
        pieces.sort(Comparator.comparing(scores::get, Comparator.reverseOrder()));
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
                    lead.pose().x(heap.boundary.x[i], heap.boundary.y[i]),
                    lead.pose().y(heap.boundary.x[i], heap.boundary.y[i]));
            missed += Math.abs(cursor.distance) > HeapLeads.ROUGH ? 1 : 0;
            sum += Math.max(0, 1 - Math.abs(cursor.distance) / HeapLeads.ROUGH);
        }
        heap.budget.spend(count);
        return missed <= (1 - ROUGHLY_ALL) * count ? sum : 0;
    }
}
