package dev.shapeline.core.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.feature.Roughness;
import dev.shapeline.core.feature.ScrewThread;
import dev.shapeline.core.gauge.Gauge;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Size;
import dev.shapeline.core.shape.Teaching;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An entry made ready for inspection, with what it has from the other samples of its label. Lengths are in the units of
 * its {@link Boundary}. Threads may race to fill in what is derived on demand, and derive the same.
 */
public final class Template {
    /** A smaller share of the boundary may not hold a pose. */
    private static final double FEWEST_STEADY = 0.25;

    public final Specimen specimen;
    public final Boundary boundary;
    public final EdgeIndex edges;

    public final Size size;

    /** One unit in the units of the tolerance. */
    public final double unit;

    /** The side of a pixel, or what stands for it; 0 for a drawing. */
    final double grain;

    /** The same for its real noise. */
    final double noise;

    final List<ScrewThread> threads;
    final Zones zones;

    /** The width of the narrowest hole that was drawn or clearly seen; infinite with none. */
    final double narrowestHole;

    private final Teaching teaching;
    private final Fellows fellows;
    private final Fellows.Link zoned;
    private volatile @Nullable Symmetry symmetry;
    private volatile @Nullable EdgeIndex outline;
    private volatile @Nullable Band band;
    private volatile Fellows.@Nullable Link measured;
    private volatile Fellows.@Nullable Link frame;

    public Template(Specimen specimen) {
        this(specimen, Fellows.NONE);
    }

    public Template(Specimen specimen, Fellows fellows) {
        this.specimen = specimen;
        this.fellows = fellows;
        teaching = specimen.shape().teaching();
        Silhouette silhouette = specimen.silhouette();
        boundary = new Boundary(silhouette);
        size = Size.of(specimen.shape(), specimen.taughtUnit(), boundary);
        unit = size.length();
        grain = silhouette.grain(specimen.shape()) / boundary.radius();
        noise = Roughness.ofEntry(specimen.shape(), boundary, grain);
        threads = ScrewThread.of(boundary, grain, noise);
        edges = boundary.edges(true);
        double speck = Tolerances.speck(boundary);
        narrowestHole = Arrays.stream(boundary.ringWidth)
                .skip(1)
                .filter(width -> width > speck)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        zoned = ownOrFirst(specimen, fellows, taught -> !taught.zones().isEmpty());
        zones = new Zones(zoned.sample().shape(), zoned.toEntry().then(boundary.toOriginal.inverse()));
    }

    /** A sample that others are laid on. It has one tolerance whatever it was taught, so that forms do not follow that. */
    public static Template plain(Specimen sample) {
        return new Template(sample.withShape(sample.shape()
                .withTeaching(sample.shape()
                        .teaching()
                        .ofSizeAlone()
                        .withTolerancePercent(Tolerances.RECOGNISABLE_PERCENT))));
    }

    public boolean statesTolerance() {
        return teaching.tolerance() != null || teaching.tolerancePercent() != null;
    }

    /**
     * The largest gap allowed for a query whose pixels are this large. Where the entry states none, it is the gap within
     * which a part is recognised, and the {@link Band} decides.
     */
    public double tolerance(double queryPixel) {
        double percent = requireNonNullElse(teaching.tolerancePercent(), Tolerances.RECOGNISABLE_PERCENT);
        return teaching.tolerance() != null
                ? teaching.tolerance() / unit
                : Tolerances.percent(percent, boundary.diameter(), Math.max(boundary.pixel, queryPixel));
    }

    /** Whether a part may pass with a gap beyond {@link #tolerance} somewhere. */
    public boolean hasLoosePlaces() {
        return !zones.isEmpty() || (!statesTolerance() && fellows.mayVary());
    }

    /** How far beyond {@link #tolerance} that gap can be. */
    double loosest() {
        Band limits = zones.isEmpty() ? band() : null;
        return limits == null ? Double.POSITIVE_INFINITY : limits.mostVariation;
    }

    /** Leaves out the samples of a posed query that lie where the label varies or is ignored, and would pull a fit. */
    public int[] steady(Boundary query, int[] samples, Similarity pose) {
        Band limits = hasLoosePlaces() ? band() : null;
        int[] kept = limits == null ? samples : limits.steady(query, samples, pose);
        if (!zones.isEmpty()) {
            kept = Arrays.stream(kept)
                    .filter(i -> !zones.ignores(pose.apply(new Point(query.x[i], query.y[i]))))
                    .toArray();
        }
        return kept.length == samples.length || kept.length < FEWEST_STEADY * samples.length ? samples : kept;
    }

    /** How far the threads of a posed query have travelled; null for an entry without one. */
    public @Nullable Roll roll(Boundary query, Similarity pose) {
        return threads.isEmpty() ? null : new Roll(threads, grain, query.edgeRing(0), pose);
    }

    /** The reflection that half a roll about its thread amounts to, if it has one. */
    public Optional<Similarity> halfRoll() {
        return threads.stream().findFirst().map(ScrewThread::halfRoll);
    }

    /** The rings that bound what passes, in the entry's own coordinates and units, for a query that is {@code scale} times as large. */
    public List<Ring> bandEdges(Workpiece query, double scale) {
        double units = query.boundary.radius() / scale / boundary.radius();
        return BandOutline.of(boundary, limits(Grain.of(this, query.grain * units, query.noise * units)));
    }

    /** The limit at each place, in the units of the tolerance, for a part that is traced as well as the entry was. */
    public double[] limits() {
        return IntStream.range(0, boundary.x.length)
                .mapToDouble(limits(Grain.of(this, grain, noise)))
                .map(this::inUserUnits)
                .toArray();
    }

    private IntToDoubleFunction limits(Grain coarser) {
        double widest = tolerance(coarser.pixel());
        Band limits = band();
        return place -> {
            double zoned = zones.limit(boundary.x[place], boundary.y[place]);
            return !Double.isNaN(zoned)
                    ? zoned
                    : limits == null
                            ? widest
                            : DoubleStream.of(
                                            limits.limit(place, true, coarser, widest),
                                            limits.limit(place, false, coarser, widest),
                                            limits.blemish(place, true, widest),
                                            limits.blemish(place, false, widest))
                                    .max()
                                    .orElseThrow();
        };
    }

    /** A limit in the units that the user gave it in: a stated one to the digit. */
    double inUserUnits(double limit) {
        Double stated = teaching.tolerance();
        return stated != null && Math.abs(limit * unit / stated - 1) < 1e-9 ? stated : limit * unit;
    }

    /** The sample whose coordinates are those of the label in this form: the first with a pick point, or else the first. */
    public Fellows.Link frame() {
        Fellows.Link found = frame;
        if (found == null) {
            found = fellows.first(taught -> taught.pickPoint() != null);
            found = found == null && teaching.pickPoint() == null ? fellows.first(taught -> true) : found;
            found = found == null ? new Fellows.Link(specimen, Similarity.IDENTITY) : found;
            frame = found;
        }
        return found;
    }

    /** What it was taught, with the measures, zones and pick point that it has from its fellows, in its own coordinates. */
    public Teaching held() {
        return teaching.withMeasures(carried(measured()).measures())
                .withZones(carried(zoned).zones())
                .withPickPoint(pickPoint());
    }

    private static Teaching carried(Fellows.Link link) {
        return link.sample().shape().teaching().mapped(link.toEntry()::apply);
    }

    /** The label's pick point, in this entry's coordinates. */
    @Nullable
    Point pickPoint() {
        Point pick = frame().sample().shape().teaching().pickPoint();
        return pick == null ? null : frame().toEntry().apply(pick);
    }

    public Symmetry symmetry() {
        Symmetry found = symmetry;
        if (found == null) {
            found = new Symmetry(
                    this,
                    ownOrFirst(specimen, fellows, taught -> taught.symmetry() != null)
                            .sample()
                            .shape()
                            .teaching()
                            .symmetry());
            symmetry = found;
        }
        return found;
    }

    /** Takes the label's measures of a query, on which {@code pose} lays this entry's own coordinates. */
    List<Measurement> measure(Specimen query, Similarity pose) {
        Gauge gauge = measured().sample().gauge();
        return gauge == null
                ? List.of()
                : gauge.measure(
                        query.shape(), query.silhouette(), measured().toEntry().then(pose), symmetry().order);
    }

    /** Whether its label has limits on measures or in zones that do not reach this entry, and nobody has said that it may pass so. */
    public boolean escapesChecks() {
        return !teaching.ungauged()
                && ((fellows.isZoned() && zones.isEmpty())
                        || (fellows.isGauged()
                                && measured()
                                        .sample()
                                        .shape()
                                        .teaching()
                                        .measures()
                                        .isEmpty()));
    }

    /** One of the measures that hold for this entry. */
    Measure measureNamed(String name) {
        return measured().sample().shape().teaching().measures().stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The sample whose measures hold for this entry. */
    private Fellows.Link measured() {
        Fellows.Link found = measured;
        if (found == null) {
            found = orOwn(specimen, teaching.measures().isEmpty() ? fellows.measured() : null);
            measured = found;
        }
        return found;
    }

    /** Null where the entry states a tolerance. */
    @Nullable
    Band band() {
        Band built = band;
        if (built == null && !statesTolerance()) {
            built = new Band(this, fellows.laid());
            band = built;
        }
        return built;
    }

    /** The outline as it was taught, with no smoothing and no holes. */
    EdgeIndex outline() {
        EdgeIndex built = outline;
        if (built == null) {
            built = EdgeIndex.of(List.of(boundary.rings.get(0)), false);
            outline = built;
        }
        return built;
    }

    private static Fellows.Link ownOrFirst(Specimen specimen, Fellows fellows, Predicate<Teaching> taught) {
        return orOwn(specimen, taught.test(specimen.shape().teaching()) ? null : fellows.first(taught));
    }

    private static Fellows.Link orOwn(Specimen specimen, Fellows.@Nullable Link other) {
        return other == null ? new Fellows.Link(specimen, Similarity.IDENTITY) : other;
    }
}
