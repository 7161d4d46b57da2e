package dev.shapeline.core.match.spectral;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** An entry laid on a query by the least-squares similarity through the correspondences of equation 10. */
record EmbeddingFit(Inspection inspection, List<Correspondence> links) {
    /** A mirrored pose is reported only when its deviation is below this share of the best plain one's. */
    private static final double MIRROR_GAIN = 0.7;

    /** How many turns of a symmetric outline are tried against the holes. */
    private static final int TURNS = 12;

    /** Where both have a scale it is theirs, so that a wrong size shows as deviation. */
    static EmbeddingFit of(Workpiece query, Embedding seen, Template entry, Embedding taught) {
        EmbeddingFit plain = of(query, seen, entry, taught, false);
        if (plain.inspection.passes()) {
            return plain;
        }
        EmbeddingFit mirrored = of(query, seen, entry, taught, true);
        boolean better = mirrored.inspection.max < MIRROR_GAIN * plain.inspection.max
                || mirrored.inspection.rms < MIRROR_GAIN * plain.inspection.rms;
        return better ? mirrored : plain;
    }

    private static EmbeddingFit of(
            Workpiece query, Embedding seen, Template entry, Embedding taught, boolean mirrored) {
        Ring from = taught.samples();
        EmbeddingFit best = taught.partners(seen, mirrored, entry.boundary.rings.size() == 1 ? 2 : TURNS).stream()
                .map(to -> new EmbeddingFit(
                        Inspection.of(query, entry, Similarity.fit(from, to, mirrored), true, Inspection.Depth.FAIR),
                        IntStream.range(0, from.size() / 2)
                                .mapToObj(
                                        i -> new Correspondence(from.x(2 * i), from.y(2 * i), to.x(2 * i), to.y(2 * i)))
                                .toList()))
                .min(Comparator.comparingDouble(fit -> fit.inspection.rms))
                .orElseThrow();
        return new EmbeddingFit(best.inspection.at(Inspection.Depth.FULL), best.links);
    }
}
