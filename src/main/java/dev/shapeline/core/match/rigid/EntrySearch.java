package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.RigidFeatures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which entries to fit to one query, spending the least on a good part. It fits the entries whose spectra are
 * nearest; if none passes, more of them, and those of which a stretch appears in the query; and once one passes, every
 * entry of another label that is near enough to rival it, however many there are. For one thread. The thresholds were set
 * by trial, so that {@code PartsStudy recall} matches what fitting every entry does.
 */
final class EntrySearch {
    /** The spectra of two views of one part lie within this 99 times in 100: {@code PartsStudy spectrum} prints the spread. */
    private static final double SPECTRUM_NOISE = 0.04;

    /** How far the spectrum moves for each radius of rms deviation: twice the median of the same study. */
    private static final double SPECTRUM_PER_RMS = 6;

    /** Effort for a query that nothing passes: entries admitted, signatures compared, whole fits, and stretches tried. */
    private static final int MOST_ADMITTED = 256;

    private static final int MOST_SIGNATURES = 64;
    private static final int MOST_FITS = 6;
    private static final int MOST_ARC_ENTRIES = 1200;
    private static final int MOST_LEADS = 32;
    private static final int MOST_LEAD_FITS = 10;
    /** A stretch's pose is fitted if its distance is within this factor of the least. */
    private static final double LIKELY_START = 1.6;

    /** An entry is worth a fit while its gap is within this factor and this much of the least. */
    private static final double LIKELY_FACTOR = 1.5;

    private static final double LIKELY_GAP = 0.02;

    /** Where this share of both boundaries coincides, no stretch of another entry does better. */
    private static final double WHOLE = 0.88;

    /** A rough distance can be this factor too high. */
    private static final double ROUGH_ERROR = 1.25;

    /** Sizes that differ by less are the same to a calibrated camera. */
    private static final double SAME_SIZE = 0.005;

    /** An entry whose signature is farther off than this will not pass at any size; and how many nearer ones are tried. */
    private static final double SAME_SHAPE_GAP = 0.05;

    private static final int MOST_RESIZED = 3;

    /** Samples of one label that are fitted once one of them has passed. */
    private static final int SAMPLES_OF_A_LABEL = 3;

    /** More that are fitted while none has. */
    private static final int MOST_OTHER_SAMPLES = 12;

    /** Among samples that vary, one may pass mirrored by chance, and more are tried for a plain pose. */
    private static final int SAMPLES_IF_MIRRORED = 8;

    private final Workpiece query;
    private final RigidFeatures features;
    private final Shortlist shortlist;
    private final Function<RigidEntry, Template> templates;
    private final Shortlist.Reader list;
    private final Map<RigidEntry, PoseSearch> searches = new LinkedHashMap<>();
    private final List<PoseSearch> listed = new ArrayList<>();

    EntrySearch(
            Workpiece query, RigidFeatures features, Shortlist shortlist, Function<RigidEntry, Template> templates) {
        this.query = query;
        this.features = features;
        this.shortlist = shortlist;
        this.templates = templates;
        list = shortlist.read(features, true);
    }

    /** Runs the search, and returns the best pose of each entry that it tried, nearest first. */
    List<Inspection> run() {
        shortlist.suggested(query.specimen).forEach(entry -> listed.add(search(entry)));
        list.admit(requireNonNull(list.at(0)).bySpectrum() + SPECTRUM_NOISE, MOST_ADMITTED);
        if (!fitNearest(1)) {
            list.admit(Double.POSITIVE_INFINITY, MOST_ADMITTED);
            fitNearest(MOST_FITS - 1);
        }
        return conclude();
    }

    /** Fits every entry, which is what {@link #run} has to agree with. */
    List<Inspection> runExhaustively() {
        firstStage().forEach(entry -> search(entry).fit());
        return conclude();
    }

    /** Whichever step an entry passes in, its rivals are fitted after it. */
    private List<Inspection> conclude() {
        if (passing() == null) {
            fitOtherSamples();
        }
        if (passing() == null) {
            fitPartly();
        }
        if (passing() == null) {
            finishNearest();
        }
        PoseSearch passing = passing();
        if (passing != null) {
            fitRivals(passing);
            finishRivals(requireNonNull(passing()).best());
        }
        return inspections();
    }

    /** The entries that have no pose, in the order of their spectra. */
    Stream<PoseSearch> untried(Predicate<RigidEntry> wanted) {
        return firstStage().filter(wanted).map(this::search).filter(search -> !search.hasPose());
    }

    /** An entry of another size than the query's that passes once it is resized, if there is one. */
    @Nullable
    Inspection atAnotherSize() {
        Shortlist.Reader anySize = shortlist.read(features, false);
        anySize.admit(requireNonNull(anySize.at(0)).bySpectrum() + SPECTRUM_NOISE, MOST_SIGNATURES);
        for (int fits = 0; fits < MOST_RESIZED; ) {
            Shortlist.Item item = anySize.next(SAME_SHAPE_GAP);
            if (item == null) {
                break;
            }
            if (Math.abs(query.size.over(item.entry().features.size) - 1) > SAME_SIZE) {
                PoseSearch resized = new PoseSearch(query, features, item.entry(), templates, false);
                fits++;
                if (resized.gap() < SAME_SHAPE_GAP && resized.fit().passes()) {
                    return resized.best();
                }
            }
        }
        return null;
    }

    private Stream<RigidEntry> firstStage() {
        return Stream.iterate(list.at(0), Objects::nonNull, item -> list.at(item.place() + 1))
                .map(Shortlist.Item::entry);
    }

    /** Fits the admitted entries whose signatures are nearest, until one passes. */
    private boolean fitNearest(int mostFits) {
        double least = listed.stream().mapToDouble(PoseSearch::gap).min().orElse(Double.POSITIVE_INFINITY);
        while (listed.size() < MOST_SIGNATURES && listNext(least)) {
            least = Math.min(least, listed.get(listed.size() - 1).gap());
        }
        double likely = LIKELY_FACTOR * least + LIKELY_GAP;
        for (int fits = 0; fits < mostFits; fits++) {
            PoseSearch next = listed.stream()
                    .filter(search -> !search.fitted() && search.gap() <= likely)
                    .min(Comparator.comparingDouble(PoseSearch::gap))
                    .orElse(null);
            if (next != null && next.fit().passes()) {
                return true;
            }
            for (boolean more = true; more && listed.size() < MOST_SIGNATURES; ) {
                more = listNext(likely);
            }
        }
        return false;
    }

    /** Where a label varies, the sample that a part is within the limits of need not have the nearest signature. */
    private void fitOtherSamples() {
        Inspection nearest = nearest().best();
        if (!nearest.template.hasLoosePlaces() || !nearest.mayPass()) {
            return;
        }
        List<PoseSearch> samples = listed.stream()
                .filter(search -> !search.fitted() && search.entry.label().equals(nearest.template.specimen.label()))
                .sorted(Comparator.comparingDouble(PoseSearch::gap))
                .limit(MOST_OTHER_SAMPLES)
                .toList();
        for (PoseSearch sample : samples) {
            if (sample.fit().passes()) {
                return;
            }
        }
    }

    private void fitPartly() {
        if (!nearest().measureBothWays().coincides(WHOLE)) {
            followLeads();
        }
        double least = nearest().best().distance;
        for (PoseSearch search : query.boundary.rings.size() > 1 ? tried() : List.<PoseSearch>of()) {
            Inspection best = search.best();
            if (best.distance < LIKELY_FACTOR * least && best.forwards.outlineShare() > PoseSearch.HOPEFUL) {
                search.refitAboutCentre();
            }
        }
    }

    private void followLeads() {
        ArcSearch arcs = new ArcSearch(query, MOST_LEADS);
        firstStage().limit(MOST_ARC_ENTRIES).forEach(arcs::add);
        record Start(PoseSearch search, Similarity pose, double distance) {}
        List<Start> starts = new ArrayList<>();
        for (ArcSearch.Lead lead : arcs.leads()) {
            PoseSearch search = search(lead.entry());
            Similarity pose =
                    lead.entry().features.signature.roundish ? search.turnedAboutCentre(lead.pose()) : lead.pose();
            starts.add(new Start(search, pose, search.roughDistance(pose)));
        }
        starts.sort(Comparator.comparingDouble(Start::distance));
        starts.stream()
                .limit(MOST_LEAD_FITS)
                .filter(start ->
                        start.distance() <= LIKELY_START * starts.get(0).distance())
                .forEach(start -> start.search().fitFrom(start.pose()));
    }

    /** An entry that fits about as well as the one that passed has a spectrum and a signature about as near. */
    private void fitRivals(PoseSearch passed) {
        double rms = passed.best().rms;
        double limit = 2 * (passed.gap() + rms + PoseSearch.GAP_NOISE);
        // Samples of the outline alone can move the spectrum of a toothed part by any amount.
        double noise = query.specimen.settings().allBoundaries() ? SPECTRUM_NOISE : Double.POSITIVE_INFINITY;
        list.admitAll(2 * passed.listedAt + SPECTRUM_PER_RMS * rms + noise, limit);
        int samples = 1;
        int mostSamples = passed.best().mirrored() && passed.best().template.hasLoosePlaces()
                ? SAMPLES_IF_MIRRORED
                : SAMPLES_OF_A_LABEL;
        for (int i = 0; i < listed.size() || listNext(limit); i++) {
            PoseSearch search = listed.get(i);
            boolean sample = search.entry.label().equals(passed.entry.label());
            if (!search.fitted() && (!sample || samples < mostSamples) && search.gap() <= limit) {
                search.fit();
                samples += sample ? 1 : 0;
            }
        }
    }

    /** A rough pose can miss a small feature, so none is left that would make the verdict ambiguous. */
    private void finishRivals(Inspection passed) {
        for (PoseSearch search : tried()) {
            if (!search.best().isClearlyFartherThan(passed)) {
                search.finish();
            }
        }
    }

    /** Measures all that could come first in both directions, and the nearest of them in full. */
    private void finishNearest() {
        double least = nearest().measureBothWays().distance;
        for (PoseSearch search : tried()) {
            if (search.best().distance <= ROUGH_ERROR * least && search.best().found() > PoseSearch.HOPEFUL) {
                least = Math.min(least, search.measureBothWays().distance);
            }
        }
        tried().stream()
                .filter(search -> search.best().depth != Inspection.Depth.ROUGH)
                .findFirst()
                .ifPresent(PoseSearch::finish);
    }

    /** Lists the admitted entry whose bands are nearest, if they are within the limit. */
    private boolean listNext(double limit) {
        Shortlist.Item item = list.next(limit);
        if (item != null) {
            listed.add(search(item.entry()));
            search(item.entry()).listedAt = item.bySpectrum();
        }
        return item != null;
    }

    private PoseSearch search(RigidEntry entry) {
        return searches.computeIfAbsent(entry, key -> new PoseSearch(query, features, key, templates, true));
    }

    private PoseSearch nearest() {
        return tried().get(0);
    }

    private @Nullable PoseSearch passing() {
        return tried().stream()
                .filter(search -> search.best().passes())
                .findFirst()
                .orElse(null);
    }

    /** The entries that have a pose, nearest first. */
    private List<PoseSearch> tried() {
        List<PoseSearch> tried = new ArrayList<>(searches.values());
        tried.removeIf(search -> !search.hasPose());
        tried.sort(Comparator.comparing(PoseSearch::best, Inspection.NEAREST_FIRST));
        return tried;
    }

    private List<Inspection> inspections() {
        return tried().stream().map(PoseSearch::best).toList();
    }
}
