package dev.shapeline.core.match.spectral;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.descriptor.Deformations;
import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Templates;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.profile.Nearest;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.match.profile.SharedTeaching;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ranks every entry by the distance between descriptors (Sahbi 2007, section 3.1). The ranking uses nothing else. But
 * a spectrum is blind to hand and hardly sees a notch, so being nearest is never enough: the first candidate must also
 * pass its inspection, and every other label must be clearly farther.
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

    /** How many entries' embeddings are kept, at about 12 kB each. */
    private static final int EMBEDDINGS = 1024;

    /** A distance or an rms is clearly the smaller below this share of the other; set by trial on the generated parts. */
    private static final double CLEARLY = 0.6;

    /** Descriptors nearer than this differ by the rounding of their coordinates. */
    private static final double SAME = 1e-3;

    /** A flaw is local when the rms deviation stays below this share of the tolerance. */
    private static final double LOCAL = 0.5;

    /** What every revision of a gallery shares. */
    private record Method(
            DescriptorSettings settings,
            Form form,
            TangentDistance side,
            Templates templates,
            LoadingCache<Specimen, Embedding> embeddings)
            implements SharedTeaching.Laying {
        @Override
        public Inspection lay(Workpiece entry, Template sample) {
            return EmbeddingFit.of(
                            entry,
                            embeddings.get(entry.specimen),
                            sample,
                            new Embedding(settings, sample.specimen.silhouette()))
                    .inspection();
        }
    }

    private final Method method;
    private final Gallery gallery;
    private final List<Specimen> entries;
    private final SharedTeaching shared;

    /** The settings of the spectra that are compared: a model keeps those that it was trained on. */
    private final DescriptorSettings compared;

    private final Deformations deformations;
    private final Map<Specimen, double[][]> deformed = new HashMap<>();
    private final UnaryOperator<double[]> space;
    private final double sizeWeight;
    private final double[][] points;
    private final TangentPlane[] planes;

    /** An index of no entries. */
    public SpectralIndex(DescriptorSettings settings, Form form, TangentDistance side) {
        this(
                new Method(
                        settings,
                        form,
                        side,
                        new Templates(),
                        Caffeine.newBuilder()
                                .maximumSize(EMBEDDINGS)
                                .executor(Runnable::run)
                                .build(entry -> new Embedding(settings, entry.silhouette()))),
                Gallery.EMPTY,
                entry -> true,
                null);
    }

    private SpectralIndex(
            Method method, Gallery gallery, Predicate<Specimen> wanted, @Nullable SpectralIndex previous) {
        Model model = gallery.model();
        this.method = method;
        this.gallery = gallery;
        entries = gallery.entries().stream().filter(wanted).toList();
        shared = new SharedTeaching(gallery.entries(), method);
        compared = model == null ? method.settings() : model.settings();
        deformations = new Deformations(compared);
        double[][] spectra =
                entries.parallelStream().map(entry -> entry.spectrum(compared)).toArray(double[][]::new);
        space = model != null ? model::project : space(method.form(), spectra, compared.compared(spectra));
        sizeWeight = !compared.allBoundaries() ? 0 : model == null ? 1 : model.gain();
        points = Arrays.stream(spectra).map(space).toArray(double[][]::new);
        planes = new TangentPlane[points.length];
        Arrays.fill(planes, TangentPlane.POINT);
        if (method.side().usesEntry()) {
            Map<Specimen, double[][]> known =
                    previous != null && previous.compared.equals(compared) ? previous.deformed : Map.of();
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
    public Index reindex(Gallery other) {
        return new SpectralIndex(method, other, entry -> true, this);
    }

    @Override
    public Index among(Predicate<Specimen> wanted) {
        return new SpectralIndex(method, gallery, wanted, this);
    }

    @Override
    public Template template(Specimen entry) {
        return method.templates().of(entry, shared.fellowsOf(entry));
    }

    @Override
    public Features describe(Workpiece query) {
        return new Embedding(method.settings(), query.specimen.silhouette());
    }

    @Override
    public Proposal propose(Workpiece query, Features features, int top) {
        double[] distances = distances(query.specimen);
        IntFunction<Candidate> candidate =
                i -> new Candidate(entries.get(i).id(), entries.get(i).label(), distances[i]);
        IntFunction<EmbeddingFit> fit = i -> EmbeddingFit.of(
                query,
                (Embedding) features,
                template(entries.get(i)),
                method.embeddings().get(entries.get(i)));
        int[] nearest = Nearest.of(distances, top, i -> true);
        String label = entries.get(nearest[0]).label();
        int[] others = Nearest.of(distances, 1, i -> !entries.get(i).label().equals(label));
        Candidate runnerUp = others.length == 0 ? null : candidate.apply(others[0]);

        EmbeddingFit best = fit.apply(nearest[0]);
        Inspection first = best.inspection();
        boolean recognised = first.passes() || first.rms <= LOCAL * first.tolerance;
        boolean close = runnerUp != null && distances[nearest[0]] + SAME >= CLEARLY * runnerUp.distance();
        String rival = null;
        if (runnerUp != null && (close || recognised)) {
            Inspection other = fit.apply(others[0]).inspection();
            boolean contested =
                    close ? first.passes() || other.passes() : other.passes() && first.rms >= CLEARLY * other.rms;
            rival = contested ? runnerUp.label() : null;
        }
        boolean known = rival != null || (recognised && !close);
        return new Proposal(
                first,
                best.links(),
                true,
                known
                        ? null
                        : new Proposal.Unlike(
                                Cause.NOTHING_FITS,
                                "the nearest descriptor is " + label + "'s, whose outline does not fit"),
                rival,
                Arrays.stream(nearest).mapToObj(candidate).toList(),
                runnerUp);
    }

    private double[] distances(Specimen query) {
        double[] point = space.apply(query.spectrum(compared));
        TangentPlane plane = method.side().usesQuery()
                ? new TangentPlane(Deformations.tangents(deformations.spectra(query.silhouette()), space))
                : TangentPlane.POINT;
        double[] distances = new double[points.length];
        Arrays.setAll(distances, i -> {
            double shape = planes[i].with(plane).distance(point, points[i]);
            double size = sizeWeight * (query.logSize() - entries.get(i).logSize());
            return Double.isNaN(size) || !query.unit().isSameAs(entries.get(i).taughtUnit())
                    ? shape
                    : Math.sqrt(shape * shape + size * size);
        });
        return distances;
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
