package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.support.Quantile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One side of a thread, tooth by tooth.
 *
 * @param all those that lie wholly within the stretch
 * @param run how far a flank runs along the axis for each unit that it rises
 * @param crest the mean tooth over one pitch, with its highest place in the middle
 * @param root the same round its lowest place
 */
record Teeth(double pitch, List<Tooth> all, double run, Heights crest, Heights root) {
    private static final int PHASES = 64;
    private static final double[] COSINES = IntStream.range(0, PHASES)
            .mapToDouble(i -> StrictMath.cos(2 * Math.PI * ((i + 0.5) / PHASES - 0.5)))
            .toArray();

    /** A tooth is stripped or clogged when it has less than this share of the usual one's wave. */
    private static final double WEAKEST = 0.5;
    /** Or when it is this many pitches out of step. In whole pixels, at 6 to a pitch, good teeth stay within half of that. */
    private static final double OUT_OF_STEP = 0.15;
    /** A flank's slope is read between the heights at which a tooth takes up this share of the pitch more and less than half. */
    private static final double MID_FLANK = 0.1;

    private static final int FEWEST = 2;

    /**
     * Heights are from the thread's midline.
     *
     * @param sound whether it has about the usual wave, and keeps step
     * @param half the height at which it is half a pitch wide
     */
    record Tooth(double along, boolean sound, double crest, double root, double half) {}

    /** The wave of one pitch that best follows some heights. */
    private record Wave(double along, double height) {
        static Wave near(Heights side, double along, double pitch) {
            double inside = Math.max(pitch / 2, Math.min(side.length - pitch / 2, along));
            double[] heights = side.within(inside, pitch, PHASES);
            double real = 0;
            double imaginary = 0;
            for (int i = 0; i < PHASES; i++) {
                real += heights[i] * COSINES[i];
                imaginary += heights[i] * COSINES[(i + 3 * PHASES / 4) % PHASES];
            }
            return new Wave(
                    inside + pitch * StrictMath.atan2(imaginary, real) / (2 * Math.PI),
                    Math.sqrt(real * real + imaginary * imaginary));
        }
    }

    /** {@code rough} is the pitch to within a few percent. Null with too few teeth. */
    static @Nullable Teeth of(Heights side, double rough) {
        List<Wave> waves = waves(side, rough);
        if (waves.size() < FEWEST) {
            return null;
        }
        double usual = Quantile.median(waves.stream().mapToDouble(Wave::height).toArray());
        List<Point> steps = IntStream.range(0, waves.size())
                .filter(k -> waves.get(k).height >= WEAKEST * usual)
                .mapToObj(k -> new Point(k * rough, waves.get(k).along))
                .toList();
        if (steps.size() < FEWEST) {
            return null;
        }
        Line inStep = trend(steps, OUT_OF_STEP * rough / 4);
        double pitch = rough * inStep.dy() / inStep.dx();
        List<double[]> profiles = waves.stream()
                .map(wave -> side.within(wave.along, pitch, PHASES))
                .toList();
        double[] usualProfile = new double[PHASES];
        Arrays.setAll(
                usualProfile, i -> profiles.stream().mapToDouble(one -> one[i]).sum() / profiles.size());
        Comparator<Integer> byHeight = Comparator.comparingDouble(i -> usualProfile[i]);
        int crest = IntStream.range(0, PHASES).boxed().max(byHeight).orElseThrow();
        int root = IntStream.range(0, PHASES).boxed().min(byHeight).orElseThrow();
        double rise = passed(usualProfile, 0.5 + MID_FLANK) - passed(usualProfile, 0.5 - MID_FLANK);
        return new Teeth(
                pitch,
                IntStream.range(0, waves.size())
                        .mapToObj(k -> new Tooth(
                                waves.get(k).along,
                                waves.get(k).height >= WEAKEST * usual
                                        && Math.abs(inStep.offset(new Point(k * rough, waves.get(k).along)))
                                                <= OUT_OF_STEP * pitch * inStep.dx(),
                                profiles.get(k)[crest],
                                profiles.get(k)[root],
                                passed(profiles.get(k), 0.5)))
                        .toList(),
                MID_FLANK * pitch / rise,
                around(usualProfile, crest, pitch),
                around(usualProfile, root, pitch));
    }

    private static Heights around(double[] profile, int middle, double pitch) {
        double[] heights = new double[PHASES + 1];
        Arrays.setAll(heights, i -> profile[(middle + PHASES / 2 + i) % PHASES]);
        return new Heights(heights, pitch);
    }

    /** Walks from the middle to both ends, tooth by tooth. Where one is too weak to say where it lies, the pitch does. */
    private static List<Wave> waves(Heights side, double pitch) {
        List<Wave> trials = IntStream.range(0, (int) (side.length / pitch))
                .mapToObj(k -> Wave.near(side, (k + 0.5) * pitch, pitch))
                .sorted(Comparator.comparingDouble(Wave::height))
                .toList();
        Wave usual = trials.get(trials.size() * 2 / 3);
        List<Wave> waves = new ArrayList<>();
        for (int way = -1; way <= 1; way += 2) {
            double due = usual.along + (way > 0 ? pitch : 0);
            while (way > 0 ? due <= side.length - pitch / 2 : due >= pitch / 2) {
                if (due >= pitch / 2 && due <= side.length - pitch / 2) {
                    Wave wave = Wave.near(side, due, pitch);
                    due = wave.height >= WEAKEST * usual.height ? wave.along : due;
                    waves.add(new Wave(due, wave.height));
                }
                due += way * pitch;
            }
        }
        waves.sort(Comparator.comparingDouble(Wave::along));
        return waves;
    }

    /** The height that a share of a profile stays below. */
    private static double passed(double[] profile, double share) {
        double[] sorted = profile.clone();
        Arrays.sort(sorted);
        // Each height comes twice, once on each flank.
        return new Heights(sorted, 1).mean((share * PHASES - 0.5) / (PHASES - 1), 2.0 / PHASES);
    }

    /** The line through some points, or through most of them where there are enough to tell. */
    private static Line trend(List<Point> points, double slack) {
        RobustFit<Line> robust = RobustFit.line(points, slack);
        return robust == null ? Line.fit(points) : robust.curve();
    }

    double depth() {
        return Quantile.median(
                all.stream().mapToDouble(one -> one.crest - one.root).toArray());
    }

    /** Those that a chamfer, a run-out or damage has changed by more than {@code slack}. A taper changes none. */
    List<Tooth> unformed(double slack) {
        Line crests = trend(points(Tooth::crest), slack / 2);
        Line roots = trend(points(Tooth::root), slack / 2);
        return all.stream()
                .filter(one -> !one.sound
                        || Math.abs(crests.offset(new Point(one.along, one.crest))) > slack
                        || Math.abs(roots.offset(new Point(one.along, one.root))) > slack)
                .toList();
    }

    private List<Point> points(ToDoubleFunction<Tooth> height) {
        return all.stream()
                .map(one -> new Point(one.along, height.applyAsDouble(one)))
                .toList();
    }

    Tooth nearest(double along) {
        int k = (int) Math.round((along - all.get(0).along) / pitch);
        return all.get(Math.max(0, Math.min(all.size() - 1, k)));
    }
}
