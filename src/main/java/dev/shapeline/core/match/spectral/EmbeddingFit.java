package dev.shapeline.core.match.spectral;

import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Tolerances;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An entry laid on a query by the least-squares similarity through the correspondences of equation 10. When both are
 * calibrated the scale is theirs, so that a wrong size shows as deviation.
 */
final class EmbeddingFit {
    /** A flaw is local when the rms deviation stays below this share of the tolerance. */
    private static final double LOCAL = 0.5;

    /** A mirrored pose is reported only when its deviation is below this share of the best unmirrored one's. */
    private static final double MIRROR_GAIN = 0.7;

    /** How many turns of a symmetric outline are tried against the holes. */
    private static final int TURNS = 12;

    private record Trial(Ring partners, Similarity pose, Deviation deviation) {}

    private final Prepared entry;
    private final Prepared query;
    private final double unit;
    private final Trial best;

    EmbeddingFit(Prepared entry, Prepared query) {
        this.entry = entry;
        this.query = query;
        Double mmPerUnit = entry.specimen().shape().mmPerUnit();
        this.unit = mmPerUnit == null ? 1 : mmPerUnit;
        Trial plain = search(false);
        if (plain.deviation().max() <= tolerance(plain)) {
            best = plain;
        } else {
            Trial mirrored = search(true);
            boolean better =
                    mirrored.deviation().max() < MIRROR_GAIN * plain.deviation().max()
                            || mirrored.deviation().rms()
                                    < MIRROR_GAIN * plain.deviation().rms();
            best = better ? mirrored : plain;
        }
    }

    Specimen entry() {
        return entry.specimen();
    }

    boolean mirrored() {
        return best.pose().mirrored();
    }

    /** Whether outline and holes are everywhere within the entry's tolerance, or the default one. */
    boolean fits() {
        return best.deviation().max() <= tolerance(best);
    }

    /** Whether any flaw is local. */
    boolean fitsMostly() {
        return best.deviation().rms() <= LOCAL * tolerance(best);
    }

    /** The rms deviation as a share of the diameter, by which entries of different units can be compared. */
    double misfit() {
        return best.deviation().rms() / diameter();
    }

    Fit fit() {
        Ring from = entry.embedding().samples();
        Ring to = best.partners();
        List<Correspondence> links = IntStream.range(0, from.size() / 2)
                .mapToObj(i -> new Correspondence(from.x(2 * i), from.y(2 * i), to.x(2 * i), to.y(2 * i)))
                .toList();
        Point pick = entry.specimen().shape().teaching().pickPoint();
        return new Fit(
                Pose.of(best.pose(), entry.symmetry()),
                best.deviation(),
                links,
                tolerance(best),
                null,
                pick == null ? null : best.pose().apply(pick));
    }

    private double diameter() {
        return unit * entry.boundary().diameter();
    }

    private double tolerance(Trial trial) {
        Double stated = entry.specimen().shape().teaching().tolerance();
        double pixel = Math.max(
                pixel(entry.specimen()), pixel(query.specimen()) / trial.pose().scale());
        return stated != null ? stated : Tolerances.standard(diameter(), unit * pixel);
    }

    private static double pixel(Specimen specimen) {
        return specimen.silhouette().grid().step();
    }

    private Trial search(boolean mirrored) {
        int turns = entry.specimen().silhouette().holes().isEmpty() ? 2 : TURNS;
        return entry.embedding().partners(query.embedding(), mirrored, turns).stream()
                .map(partners -> {
                    Similarity pose = pose(partners, mirrored);
                    return new Trial(partners, pose, entry.boundary().deviation(query.boundary(), pose, unit));
                })
                .min(Comparator.comparingDouble(trial -> trial.deviation().rms()))
                .orElseThrow();
    }

    private Similarity pose(Ring partners, boolean mirrored) {
        Similarity free = Similarity.fit(entry.embedding().samples(), partners, mirrored);
        Double entryMm = entry.specimen().shape().mmPerUnit();
        Double queryMm = query.specimen().shape().mmPerUnit();
        if (entryMm == null || queryMm == null) {
            return free;
        }
        double factor = entryMm / queryMm / free.scale();
        Point centre = free.apply(entry.specimen().silhouette().outline().centroid());
        return free.then(new Similarity(factor, 0, (1 - factor) * centre.x(), (1 - factor) * centre.y(), false));
    }
}
