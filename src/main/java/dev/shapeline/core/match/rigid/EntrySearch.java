package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which entries to fit to one query, spending the least on a good part. It fits the entries whose signatures are
 * nearest; if none passes, those of which a stretch appears in the query; and once one passes, every entry of another
 * label that is near enough to rival it, however many there are. For one thread.
 */
final class EntrySearch {
    /** Effort for a query that nothing passes: signatures compared, whole fits, entries and stretches tried. */
    private static final int MOST_SIGNATURES = 64;

    private static final int MOST_FITS = 6;
    private static final int MOST_ARC_ENTRIES = 1200;
    private static final int MOST_LEADS = 32;
    private static final int MOST_LEAD_FITS = 10;

    /** Samples of one label that are fitted once one of them has passed. */
    private static final int SAMPLES_OF_A_LABEL = 3;

    private final Workpiece query;
    private final Shortlist shortlist;
    private KdTree.Order order;
    private final Map<RigidEntry, PoseSearch> pairings = new LinkedHashMap<>();
    private final List<PoseSearch> listed = new ArrayList<>();

    EntrySearch(Workpiece query, Shortlist shortlist) {
        this.query = query;
        this.shortlist = shortlist;
        order = shortlist.nearest(query, query.size);
    }

    /** Runs the search, and returns the best trial of each entry that it tried, nearest first. */
    List<Inspection> run() {
        shortlist.suggested(query).forEach(entry -> listed.add(pairing(entry)));
        fitNearest();
        return conclude();
    }

    /** Fits every entry, which is what {@link #run} has to agree with. */
    List<Inspection> runExhaustively() {
        while (order.hasNext()) {
            pairing(shortlist.entry(order.next())).fit();
        }
        return conclude();
    }

    /** Whichever step an entry passes in, its rivals are fitted after it. */
    private List<Inspection> conclude() {
        if (passing() == null) {
            fitPartly();
        }
        if (passing() == null) {
            finishNearest();
        }
        PoseSearch passing = passing();
        if (passing != null) {
            fitRivals(passing);
            finishRivals(Objects.requireNonNull(passing()).trial());
        }
        return trials();
    }

    /** Adds rough trials until there are {@code count}, and one whose label is not {@code label}, or the gallery ends. */
    List<Inspection> padded(int count, @Nullable String label) {
        List<Inspection> trials = trials();
        boolean other = label == null;
        for (Inspection trial : trials) {
            other |= !trial.entry.label().equals(label);
        }
        int size = trials.size();
        KdTree.Order again = shortlist.nearest(query, query.size);
        while ((size < count || !other) && again.hasNext()) {
            RigidEntry entry = shortlist.entry(again.next());
            boolean wanted = size < count || !entry.label().equals(label);
            if (wanted && pairing(entry).bestSoFar() == null) {
                pairing(entry).trial();
                size++;
                other |= !entry.label().equals(label);
            }
        }
        return trials();
    }

    private void fitNearest() {
        double least = Double.POSITIVE_INFINITY;
        while (listed.size() < MOST_SIGNATURES && order.distance() < least) {
            least = Math.min(least, listNext().gap());
        }
        for (int fits = 0; fits < MOST_FITS; fits++) {
            PoseSearch next = listed.stream()
                    .filter(pairing -> !pairing.fitted())
                    .min(Comparator.comparingDouble(PoseSearch::gap))
                    .orElse(null);
            if (next == null || next.gap() > 1.5 * least + 0.02 || next.fit().passes()) {
                return;
            }
            while (listed.size() < MOST_SIGNATURES && order.distance() < 1.5 * least + 0.02) {
                listNext();
            }
        }
    }

    private void fitPartly() {
        if (!nearest().rank().coincides(0.88)) {
            followLeads();
        }
        double least = nearest().trial().distance;
        for (PoseSearch pairing : tried()) {
            Inspection trial = pairing.trial();
            boolean holed = query.boundary.rings.size() > 1;
            if (holed && trial.distance < 1.5 * least && trial.forwards.outlineShare() > 0.5) {
                pairing.refitAboutCentre();
            }
        }
    }

    private void followLeads() {
        ArcSearch arcs = new ArcSearch(query);
        listed.forEach(pairing -> arcs.add(pairing.entry));
        for (int count = 0; count < MOST_ARC_ENTRIES && order.hasNext(); count++) {
            arcs.add(shortlist.entry(order.next()));
        }
        order = shortlist.nearest(query, query.size);

        record Glance(PoseSearch pairing, Similarity pose, double distance) {}
        List<Glance> glances = new ArrayList<>();
        for (ArcSearch.Lead lead : arcs.leads(MOST_LEADS)) {
            PoseSearch pairing = pairing(lead.entry());
            Similarity pose = lead.entry().signature.roundish ? pairing.turnedAboutCentre(lead.pose()) : lead.pose();
            glances.add(new Glance(pairing, pose, pairing.glance(pose)));
        }
        glances.sort(Comparator.comparingDouble(Glance::distance));
        for (Glance glance : glances.subList(0, Math.min(MOST_LEAD_FITS, glances.size()))) {
            if (!glance.pairing().hasTried(glance.pose())) {
                glance.pairing().fitFrom(glance.pose());
            }
        }
    }

    /** An entry that fits about as well as the one that passed has a signature about as near. */
    private void fitRivals(PoseSearch passed) {
        Inspection trial = passed.trial();
        double limit = 2 * passed.gap() + 2 * trial.rms + 2 * PoseSearch.GAP_NOISE;
        // Descriptor settings that are noisy on this shape put its rivals as far down the list as they did the entry.
        double reach = Math.max(limit, 2 * passed.listedAt);
        int samples = 1;
        for (int i = 0; i < listed.size() || order.distance() <= reach; i++) {
            PoseSearch pairing = i < listed.size() ? listed.get(i) : listNext();
            boolean sample = pairing.entry.label().equals(passed.entry.label());
            if (!pairing.fitted() && (!sample || samples < SAMPLES_OF_A_LABEL) && pairing.gap() <= limit) {
                pairing.fit();
                samples += sample ? 1 : 0;
            }
        }
    }

    /** A rough trial can miss a small feature, so none is left that would make the verdict ambiguous. */
    private void finishRivals(Inspection passed) {
        for (PoseSearch pairing : tried()) {
            if (!pairing.trial().isClearlyFartherThan(passed)) {
                pairing.finish();
            }
        }
    }

    /** Ranks all that could come first in both directions, and measures the nearest of them in full. */
    private void finishNearest() {
        double least = nearest().rank().distance;
        for (PoseSearch pairing : tried()) {
            if (pairing.trial().distance <= 1.25 * least && pairing.trial().found() > 0.5) {
                least = Math.min(least, pairing.rank().distance);
            }
        }
        tried().stream()
                .filter(pairing -> pairing.trial().depth != Inspection.Depth.ROUGH)
                .findFirst()
                .ifPresent(PoseSearch::finish);
    }

    private PoseSearch listNext() {
        double distance = order.distance();
        PoseSearch pairing = pairing(shortlist.entry(order.next()));
        pairing.listedAt = distance;
        listed.add(pairing);
        return pairing;
    }

    private PoseSearch pairing(RigidEntry entry) {
        return pairings.computeIfAbsent(entry, key -> new PoseSearch(query, key, false));
    }

    private PoseSearch nearest() {
        return tried().get(0);
    }

    private @Nullable PoseSearch passing() {
        for (PoseSearch pairing : tried()) {
            if (pairing.trial().passes()) {
                return pairing;
            }
        }
        return null;
    }

    /** The pairings that have a trial, nearest first. */
    private List<PoseSearch> tried() {
        List<PoseSearch> tried = new ArrayList<>();
        for (PoseSearch pairing : pairings.values()) {
            if (pairing.bestSoFar() != null) {
                tried.add(pairing);
            }
        }
        tried.sort(Comparator.comparing(PoseSearch::trial, Inspection.NEAREST_FIRST));
        return tried;
    }

    private List<Inspection> trials() {
        List<Inspection> trials = new ArrayList<>();
        tried().forEach(pairing -> trials.add(pairing.trial()));
        return trials;
    }
}
