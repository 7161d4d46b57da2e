package dev.shapeline.core.descriptor.learn;

import dev.shapeline.core.descriptor.Deformations;
import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.LinearModel;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/** Learns a model from labelled entries. The same entries, in any order, give the same bits. */
public record Trainer(DescriptorSettings settings, Method method, TangentSource source) {
    /** Tangents come from at most this many entries, spread evenly over a larger gallery. */
    private static final int MOST_SOURCES = 5_000;

    private static final int NEIGHBOURS = 3;

    /**
     * Learns from entries that were described with these settings.
     *
     * @throws IllegalArgumentException when there are no two labels to tell apart, or no neighbours to take tangents from
     */
    public LinearModel train(List<Specimen> entries) {
        List<Specimen> ordered =
                entries.stream().sorted(Comparator.comparing(Specimen::id)).toList();
        int size = settings.compared(ordered.stream().map(Specimen::spectrum).toArray(double[][]::new));
        UnaryOperator<double[]> form = spectrum -> Descriptor.logForm(Arrays.copyOf(spectrum, size));
        Map<String, List<double[]>> labels = new TreeMap<>();
        ordered.forEach(entry -> labels.computeIfAbsent(entry.label(), label -> new ArrayList<>())
                .add(form.apply(entry.spectrum())));
        if (labels.size() < 2) {
            throw new IllegalArgumentException(
                    "training needs at least two labels, and the gallery has " + labels.size());
        }
        if (source == TangentSource.NEIGHBOURS && labels.size() == ordered.size()) {
            throw new IllegalArgumentException(
                    "tangents from neighbours need a label with two samples: take them from deformations instead");
        }

        int stride = (ordered.size() + MOST_SOURCES - 1) / MOST_SOURCES;
        List<Specimen> sources = IntStream.iterate(0, i -> i < ordered.size(), i -> i + stride)
                .mapToObj(ordered::get)
                .toList();
        SimpleMatrix tangents = new SimpleMatrix(size, size);
        if (source == TangentSource.DEFORMATIONS || source == TangentSource.BOTH) {
            tangents = tangents.plus(Scatter.moment(deformations(sources, form), size));
        }
        if (source == TangentSource.NEIGHBOURS || source == TangentSource.BOTH) {
            tangents = tangents.plus(Scatter.moment(neighbours(sources, form, labels), size));
        }

        Scatter scatter = Scatter.of(labels.values(), tangents);
        if (Scatter.isZero(scatter.between())) {
            throw new IllegalArgumentException("every label has the same descriptor, so there is nothing to learn");
        }
        SimpleMatrix axes = switch (method) {
            case LDA -> Discriminants.lda(scatter);
            case PCA_LDA -> Discriminants.pcaLda(scatter);
            case SRDA -> Discriminants.srda(scatter);
        };
        return new LinearModel(
                settings, method + ", tangents: " + source, axes.transpose().toArray2());
    }

    private List<double[]> deformations(List<Specimen> sources, UnaryOperator<double[]> form) {
        Deformations deformations = new Deformations(settings);
        return sources.parallelStream()
                .flatMap(entry -> Arrays.stream(Deformations.tangents(deformations.spectra(entry.silhouette()), form)))
                .toList();
    }

    private static List<double[]> neighbours(
            List<Specimen> sources, UnaryOperator<double[]> form, Map<String, List<double[]>> labels) {
        return sources.parallelStream()
                .flatMap(entry -> {
                    double[] point = form.apply(entry.spectrum());
                    return Objects.requireNonNull(labels.get(entry.label())).stream()
                            .map(other -> Vectors.difference(other, point))
                            .sorted(Comparator.comparingDouble(step -> Vectors.dot(step, step)))
                            .skip(1) // The entry itself.
                            .limit(NEIGHBOURS);
                })
                .toList();
    }
}
