package dev.shapeline.core.match.elastic;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Nearest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the entries that are worth an elastic alignment: the nearest by the coarse alignment, the nearest by the
 * spectrum, and some of another label, so that a rival is heard even when one label has many samples.
 */
final class ElasticShortlist {
    private static final int BY_CORRELATION = 128;
    private static final int BY_SPECTRUM = 16;
    private static final int RIVALS = 8;

    private final List<Specimen> entries;
    private final @Nullable Model model;
    private final Correlator correlator;
    private final List<double[]> descriptors;

    /** Takes over what the previous shortlist worked out for the same entries and model. */
    ElasticShortlist(Gallery gallery, List<Signature> signatures, @Nullable ElasticShortlist previous) {
        entries = gallery.entries();
        model = gallery.model();
        correlator = new Correlator(signatures);
        Map<Specimen, double[]> known = new HashMap<>();
        if (previous != null && Objects.equals(previous.model, model)) {
            for (int i = 0; i < previous.entries.size(); i++) {
                known.put(previous.entries.get(i), previous.descriptors.get(i));
            }
        }
        descriptors = entries.stream()
                .map(entry -> known.computeIfAbsent(entry, key -> describe(key, gallery.model())))
                .toList();
    }

    /** Each entry's distance by the coarse alignment, with what its size adds. */
    double[] coarse(Probe probe, IntToDoubleFunction sizeCost) {
        double[] distances = correlator.distances(probe);
        Arrays.setAll(distances, i -> distances[i] + sizeCost.applyAsDouble(i));
        return distances;
    }

    /** Positions in the gallery, in ascending order. */
    int[] choose(Specimen query, double[] coarse) {
        BitSet chosen = new BitSet();
        int[] nearest = Nearest.of(coarse, BY_CORRELATION, i -> true);
        Arrays.stream(nearest).forEach(chosen::set);
        String leader = entries.get(nearest[0]).label();
        Arrays.stream(Nearest.of(coarse, RIVALS, i -> !entries.get(i).label().equals(leader)))
                .forEach(chosen::set);
        double[] descriptor = describe(query, model);
        double[] spectral = descriptors.stream()
                .mapToDouble(other -> squaredDistance(descriptor, other))
                .toArray();
        Arrays.stream(Nearest.of(spectral, BY_SPECTRUM, i -> true)).forEach(chosen::set);
        return chosen.stream().toArray();
    }

    private static double[] describe(Specimen specimen, @Nullable Model model) {
        return model == null ? Descriptor.logForm(specimen.spectrum()) : model.project(specimen);
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int k = 0; k < a.length; k++) {
            sum += (a[k] - b[k]) * (a[k] - b[k]);
        }
        return sum;
    }
}
