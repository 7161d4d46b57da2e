package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A helix on an entry: two rows of teeth, back to back, with the crests of one opposite the roots of the other. As the part
 * rolls, the teeth of both travel along it, and nothing else moves. A rack, a comb and a row of grooves have no such
 * pair, so their teeth must stay in their places. Immutable.
 */
public final class ScrewThread {
    /** The flanks run within 20 degrees of opposite ways, as on a tapered screw, and their pitches agree to this share. */
    private static final double OPPOSITE = -0.94;

    private static final double SAME_PITCH = 0.06;

    /** The crests are half a pitch apart, to within this share of it. A camera that looks at a slant adds to that. */
    private static final double HALF_A_PITCH = 0.25;

    /** Of the distance between the flanks. Shorter rows are two sides of a gear. */
    private static final double SHORTEST = 0.25;

    /** Teeth are also looked for this much finer and coarser than the noise: a fine thread reads as noise, and lint as teeth. */
    private static final double DETAIL = 3;

    /** Long edges are read at least this often in a pitch. */
    private static final int READINGS_A_PITCH = 12;

    private static final int PHASES = 256;
    private static final double[] COSINES = IntStream.range(0, PHASES)
            .mapToDouble(i -> StrictMath.cos(2 * Math.PI * (i + 0.5) / PHASES))
            .toArray();

    /** The wave of the thread's own pitch that best follows a flank's profile. */
    private record Harmonic(double real, double imaginary) {
        double height() {
            return Math.sqrt(real * real + imaginary * imaginary);
        }
    }

    /**
     * The teeth of a posed outline, beside the entry's.
     *
     * @param shift how far they lie from the entry's along the first flank, in pitches from -0.5 to 0.5
     * @param strength their height at this pitch, as a share of the entry's
     */
    public record Reading(double shift, double strength) {}

    public final List<Flank> flanks;
    private final List<Harmonic> own;

    private ScrewThread(Ring outline, Flank one, Flank other) {
        flanks = List.of(one, other);
        own = flanks.stream()
                .map(flank -> harmonic(flank, outline, Similarity.IDENTITY))
                .toList();
    }

    /** The threads on an entry, which mostly has none. */
    public static List<ScrewThread> of(Boundary boundary, double pixel, double noise) {
        if (!ToothRows.mayBeOn(boundary)) {
            return List.of();
        }
        return DoubleStream.of(noise, noise / DETAIL, noise * DETAIL)
                .distinct()
                .mapToObj(detail -> paired(boundary, new ArrayList<>(ToothRows.of(boundary, pixel, detail))))
                .filter(threads -> !threads.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<ScrewThread> paired(Boundary boundary, List<Flank> flanks) {
        flanks.sort(Comparator.comparingDouble(flank -> -flank.whole().length()));
        List<ScrewThread> threads = new ArrayList<>();
        while (!flanks.isEmpty()) {
            Flank one = flanks.remove(0);
            flanks.stream().filter(other -> areOneHelix(one, other)).findFirst().ifPresent(other -> {
                flanks.remove(other);
                threads.add(new ScrewThread(boundary.edgeRing(0), one, other));
            });
        }
        return threads;
    }

    /** The mirror image about its axis, which is what half a roll does to a screw. */
    public Similarity halfRoll() {
        Flank one = flanks.get(0);
        Flank other = flanks.get(1);
        Point near = one.axes().at(one.whole().middle());
        Point far = other.axes().at(other.axes().along(near.x(), near.y()));
        Similarity toAxis = Similarity.of(
                        1,
                        Math.toDegrees(StrictMath.atan2(
                                        one.axes().alongY() - other.axes().alongY(),
                                        one.axes().alongX() - other.axes().alongX()))
                                + 90,
                        (near.x() + far.x()) / 2,
                        (near.y() + far.y()) / 2,
                        false)
                .inverse();
        return toAxis.then(new Similarity(1, 0, 0, 0, true)).then(toAxis.inverse());
    }

    /** From the middle of its teeth to their crests, as far as that repeats at its pitch. */
    public double height() {
        return (own.get(0).height() + own.get(1).height()) / 2;
    }

    /**
     * Where a good part has its crests towards the ends, when its teeth have shifted so far. Both flanks show how high the
     * entry's crests stand there, so this is known up to the last crest of either.
     */
    public List<Point> endCrests(double shift) {
        List<Point> due = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            Flank mine = flanks.get(side);
            NavigableMap<Double, Double> heights = new TreeMap<>();
            for (Flank flank : flanks) {
                for (int k = 0; k < flank.crests().size(); k++) {
                    Point at = flank.axes().at(k * flank.pitch());
                    heights.put(
                            mine.axes().along(at.x(), at.y()), flank.crests().get(k) - flank.crest() + mine.crest());
                }
            }
            for (int k = -1; k <= mine.crests().size(); k++) {
                double along = (k + (side == 0 ? shift : -shift)) * mine.pitch();
                Map.Entry<Double, Double> before = heights.floorEntry(along);
                Map.Entry<Double, Double> after = heights.ceilingEntry(along);
                if (before != null && after != null && !mine.whole().holds(along)) {
                    due.add(mine.axes().at(along, Math.min(before.getValue(), after.getValue())));
                }
            }
        }
        due.removeIf(at -> !Double.isFinite(at.x()));
        return due;
    }

    public Reading read(Ring outline, Similarity toEntry) {
        double full = 0;
        double real = 0;
        double imaginary = 0;
        for (int side = 0; side < 2; side++) {
            Harmonic seen = harmonic(flanks.get(side), outline, toEntry);
            Harmonic taught = own.get(side);
            full += taught.height() * taught.height();
            real += seen.real * taught.real + seen.imaginary * taught.imaginary;
            imaginary += (side == 0 ? 1 : -1) * (seen.imaginary * taught.real - seen.real * taught.imaginary);
        }
        return new Reading(
                StrictMath.atan2(imaginary, real) / (2 * Math.PI), new Harmonic(real, imaginary).height() / full);
    }

    private static boolean areOneHelix(Flank one, Flank other) {
        if (one.axes().alongX() * other.axes().alongX()
                                + one.axes().alongY() * other.axes().alongY()
                        > OPPOSITE
                || Math.abs(one.pitch() / other.pitch() - 1) > SAME_PITCH) {
            return false;
        }
        Point far = other.axes().at(other.pitch() * Math.rint(other.whole().middle() / other.pitch()));
        Point near = one.axes().at(one.pitch() * Math.rint(one.axes().along(far.x(), far.y()) / one.pitch()));
        double axisX = one.axes().alongX() - other.axes().alongX();
        double axisY = one.axes().alongY() - other.axes().alongY();
        double apart =
                ((far.x() - near.x()) * axisX + (far.y() - near.y()) * axisY) / Math.hypot(axisX, axisY) / one.pitch();
        double diameter = -one.axes().out(far.x(), far.y());
        return one.all().holds(one.axes().along(far.x(), far.y()))
                && diameter > 0
                && one.whole().length() >= SHORTEST * diameter
                && Math.abs(Math.IEEEremainder(apart - 0.5, 1)) <= HALF_A_PITCH;
    }

    private static Harmonic harmonic(Flank flank, Ring outline, Similarity toEntry) {
        double length = 0;
        double area = 0;
        double[] plain = new double[2];
        double[] weighed = new double[2];
        Point last = toEntry.apply(outline.point(outline.size() - 1));
        double along = flank.axes().along(last.x(), last.y());
        double out = flank.axes().out(last.x(), last.y());
        for (int i = 0; i < outline.size(); i++) {
            double x = toEntry.x(outline.x(i), outline.y(i));
            double y = toEntry.y(outline.x(i), outline.y(i));
            double run = flank.axes().along(x, y) - along;
            double rise = flank.axes().out(x, y) - out;
            int pieces = flank.reaches(out) || flank.reaches(out + rise)
                    ? (int) Math.ceil(Math.min(Math.abs(run), flank.all().length()) / flank.pitch() * READINGS_A_PITCH)
                    : 0;
            for (int piece = 0; piece < pieces; piece++) {
                double at = along + run * (piece + 0.5) / pieces;
                double height = out + rise * (piece + 0.5) / pieces;
                if (flank.whole().holds(at) && flank.reaches(height)) {
                    double width = Math.abs(run) / pieces;
                    int phase = (int) (at / flank.pitch() * PHASES);
                    for (int part = 0; part < 2; part++) {
                        double wave = width * COSINES[(phase + part * 3 * PHASES / 4) % PHASES];
                        plain[part] += wave;
                        weighed[part] += wave * height;
                    }
                    length += width;
                    area += width * height;
                }
            }
            along += run;
            out += rise;
        }
        double perLength = length == 0 ? 0 : 1 / length;
        double mean = area * perLength;
        return new Harmonic(
                2 * perLength * (weighed[0] - mean * plain[0]), 2 * perLength * (weighed[1] - mean * plain[1]));
    }
}
