package dev.shapeline.core.gauge;

import dev.shapeline.core.gauge.Teeth.Tooth;
import dev.shapeline.core.geometry.Fft;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The thread that a stretch of a part shows. Nothing is taken from the entry's thread, so a part with another pitch gives
 * that pitch.
 */
record ThreadProfile(Midline midline, Teeth one, Teeth other) {
    /** A stretch must be this many pitches long, which leaves two whole teeth on each side at any roll. */
    static final double FEWEST_PITCHES = 3;
    /** Teeth are at least this share of their pitch deep. An ISO thread has 0.6, and a sixth of it when it is badly blurred. */
    private static final double SHALLOWEST = 0.08;
    /** A wave of twice or three times the length is the pitch, if it has this share of the strongest one's power. */
    private static final double FUNDAMENTAL = 0.3;
    /** The two sides of a screw that is bent by a tenth of its length differ in pitch by up to this share. */
    private static final double SAME_PITCH = 0.08;
    /** Crests that are more than this many pitches from being opposite each other belong to a helix. */
    private static final double STAGGERED = 0.25;

    /** By their lengths, which are a few powers of two. */
    private static final Map<Integer, Fft> TRANSFORMS = new ConcurrentHashMap<>();

    /** Null where the sides have no common row of teeth. */
    static @Nullable ThreadProfile of(Sides sides) {
        double pitch = strongestPeriod(sides);
        // The midline needs the pitch, and the teeth that give the pitch stand on the midline.
        ThreadProfile rough = of(sides, pitch, pitch);
        ThreadProfile found = rough == null ? null : of(sides, rough.one.pitch(), rough.other.pitch());
        return found != null && Math.min(found.one.depth(), found.other.depth()) >= SHALLOWEST * found.pitch()
                ? found
                : null;
    }

    private static @Nullable ThreadProfile of(Sides sides, double pitch, double otherPitch) {
        double longer = Math.max(pitch, otherPitch);
        if (!(Math.min(pitch, otherPitch) > 2 * sides.one().step() && FEWEST_PITCHES * longer <= sides.length())) {
            return null;
        }
        // Over exactly one pitch, teeth of any form and at any roll have the same mean.
        Midline midline = new Midline(
                sides.length(),
                longer,
                along -> (sides.one().mean(along, pitch) - sides.other().mean(along, otherPitch)) / 2);
        Teeth one = Teeth.of(sides.one().minus(midline::at), pitch);
        Teeth other = Teeth.of(sides.other().minus(along -> -midline.at(along)), otherPitch);
        return one == null || other == null || Math.abs(one.pitch() / other.pitch() - 1) > SAME_PITCH
                ? null
                : new ThreadProfile(midline, one, other);
    }

    private static double strongestPeriod(Sides sides) {
        int size = 4 * Integer.highestOneBit(sides.one().count() - 1);
        double[] power = new double[size / 2];
        for (Heights side : List.of(sides.one(), sides.other())) {
            double level = side.mean(side.length / 2, side.length);
            double slope = side.slope();
            double[] real = new double[size];
            double[] imaginary = new double[size];
            for (int i = 0; i < side.count(); i++) {
                double x = 2.0 * i / (side.count() - 1) - 1;
                real[i] = (1 - x * x) * (side.at(i * side.step()) - level - slope * x * side.length / 2);
            }
            TRANSFORMS.computeIfAbsent(size, Fft::new).forward(real, imaginary);
            Arrays.setAll(power, k -> power[k] + real[k] * real[k] + imaginary[k] * imaginary[k]);
        }
        double whole = size * sides.one().step();
        int slowest = (int) Math.ceil(FEWEST_PITCHES * whole / sides.length());
        int strongest = peak(power, slowest, power.length - 2);
        for (int times = 3; times > 1; times--) {
            int lower = peak(power, Math.max(slowest, strongest / times - 1), strongest / times + 2);
            if (lower > 0 && power[lower] >= FUNDAMENTAL * power[strongest]) {
                strongest = lower;
                break;
            }
        }
        if (strongest == 0) {
            return Double.NaN;
        }
        double before = power[strongest - 1];
        double after = power[strongest + 1];
        return whole / (strongest + (before - after) / (2 * (before - 2 * power[strongest] + after)));
    }

    /** The highest place in a range that is above both its neighbours, or 0. A bend gives a slope, and no such place. */
    private static int peak(double[] power, int from, int to) {
        return IntStream.rangeClosed(from, to)
                .filter(k -> power[k] > power[k - 1] && power[k] > power[k + 1])
                .reduce((best, k) -> power[k] > power[best] ? k : best)
                .orElse(0);
    }

    double pitch() {
        return (one.pitch() + other.pitch()) / 2;
    }

    /** Whether no tooth is stripped, clogged or out of step. */
    boolean isSound() {
        return Stream.concat(one.all().stream(), other.all().stream()).allMatch(Tooth::sound);
    }

    /** One for each tooth of either side, with the tooth across from it. */
    double[] diameters(ToDoubleFunction<Tooth> height) {
        return Stream.of(List.of(one, other), List.of(other, one))
                .flatMapToDouble(pair -> pair.get(0).all().stream()
                        .mapToDouble(tooth -> height.applyAsDouble(tooth)
                                + height.applyAsDouble(pair.get(1).nearest(tooth.along()))))
                .toArray();
    }

    /**
     * What blur has taken off the diameter across the crests or the roots; for roots it is negative. Blur moves an edge by
     * half its variance times the curvature, which is how far a place stands out from those one sigma to either side.
     */
    double rounding(Function<Teeth, Heights> turn, double sigma) {
        return Stream.of(one, other)
                .map(turn)
                .mapToDouble(tooth -> tooth.at(tooth.length / 2)
                        - (tooth.at(tooth.length / 2 - sigma) + tooth.at(tooth.length / 2 + sigma)) / 2)
                .sum();
    }

    /**
     * How much wider the outline is at mid-flank than the thread's section. Seen square to its axis, a helix leans out in
     * front of its own flanks: by 0.028 mm on M6.
     *
     * @param inset how far the outline lies inside the edge, which the rays have made good only along themselves
     */
    double shadow(double inset) {
        double run = (one.run() + other.run()) / 2;
        Tooth middle = one.all().get(one.all().size() / 2);
        Tooth across = other.nearest(middle.along());
        boolean helix = Math.abs(Math.IEEEremainder((across.along() - middle.along()) / pitch(), 1)) > STAGGERED;
        double lead = helix ? pitch() / (2 * Math.PI) : 0;
        double radius = (middle.half() + across.half()) / 2;
        return lead * lead / (radius * run * run) - 2 * inset * (Math.sqrt(1 + 1 / (run * run)) - 1);
    }
}
