package dev.shapeline.core.match.spectral;

import dev.shapeline.core.descriptor.Deformations;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.descriptor.Specimen;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ranks every entry by the distance between descriptors (Sahbi 2007, section 3.1). The ranking uses nothing else; the
 * verdict is {@link Judge}'s, which also looks at the outlines.
 */
public final class SpectralIndex implements Index {
    /** What is done to spectra before they are compared, unless the gallery has a model. */
    public enum Form {
        /** Each eigenvalue is divided by its range over the gallery, which is what gives the paper's Table 1. */
        RANGE_SCALED,
        /** {@link Descriptor#logForm}. */
        LOGARITHMIC
    }

    private static final Logger LOG = LoggerFactory.getLogger(SpectralIndex.class);

    /** A smaller range than this is rounding, which must not be magnified. */
    private static final double SMALLEST_RANGE = 1e-9;

    /** How many entries are kept ready for alignment, at about 30 kB each. */
    private static final int PREPARED = 1024;

    private final List<Specimen> entries;
    private final DescriptorSettings settings;
    private final Form form;
    private final TangentDistance side;
    private final Deformations deformations;
    private final Map<Specimen, double[][]> deformed = new HashMap<>();
    private final AtomicReferenceArray<@Nullable Prepared> prepared = new AtomicReferenceArray<>(PREPARED);
    private final UnaryOperator<double[]> space;
    private final double[][] points;
    private final TangentPlane[] planes;

    public SpectralIndex(Gallery gallery, DescriptorSettings settings, Form form, TangentDistance side) {
        this(gallery, settings, form, side, Map.of());
    }

    private SpectralIndex(
            Gallery gallery,
            DescriptorSettings settings,
            Form form,
            TangentDistance side,
            Map<Specimen, double[][]> known) {
        this.entries = gallery.entries();
        this.settings = settings;
        this.form = form;
        this.side = side;
        this.deformations = new Deformations(settings);
        double[][] spectra = entries.stream().map(Specimen::spectrum).toArray(double[][]::new);
        Model model = gallery.model();
        this.space = model != null ? model::project : space(form, spectra, settings.compared(spectra));
        this.points = Arrays.stream(spectra).map(space).toArray(double[][]::new);
        this.planes = new TangentPlane[points.length];
        Arrays.fill(planes, TangentPlane.POINT);
        if (side.usesEntry()) {
            List<double[][]> variants = entries.parallelStream()
                    .map(entry ->
                            known.containsKey(entry) ? known.get(entry) : deformations.spectra(entry.silhouette()))
                    .toList();
            for (int i = 0; i < planes.length; i++) {
                deformed.put(entries.get(i), variants.get(i));
                planes[i] = new TangentPlane(Deformations.tangents(variants.get(i), space));
            }
        }
    }

    @Override
    public Answer match(Specimen query, int top) {
        double[] point = space.apply(query.spectrum());
        TangentPlane plane = side.usesQuery()
                ? new TangentPlane(Deformations.tangents(deformations.spectra(query.silhouette()), space))
                : TangentPlane.POINT;
        double[] distances = new double[points.length];
        Arrays.setAll(distances, i -> planes[i].with(plane).distance(point, points[i]));
        return new Judge(new Prepared(settings, query), new Ranking(entries, distances), this::prepare).answer(top);
    }

    @Override
    public Index reindex(Gallery gallery) {
        return new SpectralIndex(gallery, settings, form, side, deformed);
    }

    private Prepared prepare(int index) {
        Prepared entry = prepared.get(index % PREPARED);
        if (entry == null || !entry.specimen().equals(entries.get(index))) {
            entry = new Prepared(settings, entries.get(index));
            prepared.set(index % PREPARED, entry);
        }
        return entry;
    }

    private static UnaryOperator<double[]> space(Form form, double[][] gallery, int dimensions) {
        LOG.debug("Comparing {} eigenvalues", dimensions);
        if (form == Form.LOGARITHMIC) {
            return spectrum -> Descriptor.logForm(Arrays.copyOf(spectrum, dimensions));
        }
        double[] ranges = new double[dimensions];
        Arrays.setAll(ranges, k -> range(gallery, k));
        return spectrum -> {
            double[] scaled = new double[dimensions];
            Arrays.setAll(scaled, k -> spectrum[k] / ranges[k]);
            return scaled;
        };
    }

    /** Where the gallery does not vary, as one of a single entry, the eigenvalue's own size stands in. */
    private static double range(double[][] gallery, int k) {
        double low = 1;
        double high = 0;
        for (double[] spectrum : gallery) {
            low = Math.min(low, spectrum[k]);
            high = Math.max(high, spectrum[k]);
        }
        return high - low > SMALLEST_RANGE ? high - low : Math.max(high, SMALLEST_RANGE);
    }
}
