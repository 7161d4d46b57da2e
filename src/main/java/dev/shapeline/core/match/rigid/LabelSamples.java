package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Fellows;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.RigidFeatures;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.plant.link.Link;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The samples of one label, laid on each other on demand. Two have the same form when they have the same holes and most
 * of their boundaries coincide; a nut flat and on edge do not. Immutable, and the same object for as long as the samples are.
 */
final class LabelSamples {
    /** Samples that an entry learns from. More would cost time at its first fit, and hardly move the spread. */
    private static final int MOST_FELLOWS = 24;

    /** Points of those samples in all, which bounds that cost for a sieve. */
    private static final int MOST_FELLOW_POINTS = 400_000;

    /** Samples that are tried in the search for a label's frame. */
    private static final int MOST_TRIED = 16;

    /** Samples whose signatures' bands are farther apart are not worth a fit. */
    private static final double OTHER_BANDS = 0.3;

    /** The share of both boundaries that must coincide, and the largest gap elsewhere, in diameters: a lead may swing. */
    private static final double COINCIDING = 0.6;

    private static final double LARGEST_GAP = 0.2;

    /** In the order of their ids: as they were taught, and with the sizes that they stand for. */
    final List<RigidEntry> taught;

    private final List<RigidEntry> entries;
    private final boolean gauged;
    private final boolean zoned;
    private volatile @Nullable List<RigidEntry> distinct;

    LabelSamples(List<RigidEntry> taught) {
        this.taught = taught;
        entries = SampleSizes.learn(taught);
        zoned = taught.stream()
                .flatMap(one -> one.specimen.shape().teaching().zones().stream())
                .anyMatch(zone -> zone.tolerance() != null);
        gauged = taught.stream()
                .flatMap(one -> one.specimen.shape().teaching().measures().stream())
                .anyMatch(measure -> measure.min() != null || measure.max() != null);
    }

    /** A sample with the sizes that it stands for. */
    RigidEntry sized(RigidEntry sample) {
        int at = taught.indexOf(sample);
        return at < 0 ? sample : entries.get(at);
    }

    /** Those that a search must try. */
    List<RigidEntry> distinct() {
        List<RigidEntry> found = distinct;
        if (found == null) {
            found = DistinctSamples.of(entries);
            distinct = found;
        }
        return found;
    }

    Fellows fellowsOf(RigidEntry entry) {
        return new Others(this, sized(entry));
    }

    /** A sample in its best pose on another, whatever their forms. */
    static Inspection lay(RigidEntry sample, RigidEntry entry) {
        return lay(sample, entry, Template.plain(entry.specimen));
    }

    static boolean sameForm(Inspection laid) {
        return laid.holesAgree()
                && laid.coincides(COINCIDING)
                && laid.max < LARGEST_GAP * laid.query.boundary.diameter();
    }

    static boolean mayBeAlike(RigidEntry one, RigidEntry other) {
        return mayBeAlike(one.features, other.features);
    }

    static boolean mayBeAlike(RigidFeatures one, RigidFeatures other) {
        return one.bandsTo(other) < OTHER_BANDS;
    }

    /** The entry with the band that some samples give it, and with nothing that was taught. */
    private static Template taughtBy(RigidEntry entry, List<Inspection> samples) {
        Shape shape = entry.specimen.shape();
        return new Template(
                entry.specimen.withShape(shape.withTeaching(shape.teaching().ofSizeAlone())), new Fellows() {
                    @Override
                    public boolean mayVary() {
                        return true;
                    }

                    @Override
                    public List<Inspection> laid() {
                        return samples;
                    }
                });
    }

    private static Inspection lay(RigidEntry sample, RigidEntry entry, Template plain) {
        PoseSearch search = new PoseSearch(new Workpiece(sample.specimen), sample.features, entry, any -> plain, true);
        search.fit();
        return search.onSteadyPart();
    }

    private record Others(LabelSamples label, RigidEntry entry) implements Fellows {
        @Override
        public boolean mayVary() {
            return label.entries.size() > 2;
        }

        @Override
        public boolean isGauged() {
            return label.gauged;
        }

        @Override
        public boolean isZoned() {
            return label.zoned;
        }

        @Override
        public List<Inspection> laid() {
            if (!mayVary()) {
                return List.of();
            }
            Template plain = Template.plain(entry.specimen);
            List<RigidEntry> alike = label.entries.stream()
                    .filter(other -> !other.equals(entry) && mayBeAlike(other, entry))
                    .toList();
            int count = Math.min(alike.size(), Math.min(MOST_FELLOWS, MOST_FELLOW_POINTS / plain.boundary.x.length));
            Map<RigidEntry, Inspection> laid = new LinkedHashMap<>();
            for (int i = 0; i < count; i++) {
                RigidEntry other = alike.get((int) ((long) i * alike.size() / count));
                laid.put(other, lay(other, entry, plain));
            }
            laid.values().removeIf(one -> !sameForm(one));
            // One pair cannot tell which of two features has moved. All pairs together can, so each is fitted again.
            Template draft = taughtBy(entry, List.copyOf(laid.values()));
            laid.replaceAll((other, one) ->
                    new PoseSearch(one.query, other.features, entry, any -> draft, true).refit(one.pose));
            return List.copyOf(laid.values());
        }

        @Override
        public @Nullable Link first(Predicate<Teaching> taught) {
            Template plain = null;
            int tried = 0;
            for (RigidEntry other : label.entries) {
                if (taught.test(other.specimen.shape().teaching()) && mayBeAlike(other, entry)) {
                    if (other.equals(entry) || ++tried > MOST_TRIED) {
                        return null;
                    }
                    plain = plain == null ? Template.plain(entry.specimen) : plain;
                    Inspection laid = lay(other, entry, plain);
                    if (sameForm(laid)) {
                        return new Link(
                                other.specimen,
                                (mayVary() ? onSteadyPlaces(other, laid) : laid)
                                        .map()
                                        .inverse());
                    }
                }
            }
            return null;
        }

        /** A lead that is bent the other way looks like a mirror image, so the plain hand stands if all else agrees. */
        private Inspection onSteadyPlaces(RigidEntry other, Inspection laid) {
            if (!laid.mirrored() && laid.exactShare() >= PoseSearch.STEADY_ENOUGH) {
                return laid;
            }
            Template learned = taughtBy(entry, laid());
            PoseSearch search = new PoseSearch(laid.query, other.features, entry, any -> learned, true);
            Inspection plain = laid.mirrored() ? search.fitPlain() : search.refit(laid.pose);
            return !plain.mirrored() && plain.agreesWhereSteady() ? plain : laid;
        }
    }
}
