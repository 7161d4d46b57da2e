package dev.shapeline.bench;

import dev.shapeline.core.control.DriftChart;
import dev.shapeline.core.control.RejectChart;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.watch.WatchRig;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.SteadyValues;
import dev.shapeline.testing.Washers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures the watch's false alarms and its delay. Nothing is timed.
 *
 * <p>{@code charts} feeds the charts with random values. {@code steady PARTS} and {@code wear} run the whole topology on parts
 * under the simulated camera.
 */
public final class DriftStudy {
    /** Each run learns its own baseline, whose error causes most false alarms. */
    private static final int RUN = 5_000;

    private static final int RUNS = 2_000;

    /** So small that only a chart's own spread counts. */
    private static final double NO_FLOOR = 1e-6;

    /** A steady line draws its parts from so many different photographs. */
    private static final int PHOTOGRAPHS = 5_000;

    private static final int STEADY_RUN = 20_000;
    private static final int WEAR_FROM = 300;
    private static final int WEAR_RUNS = 5;

    private DriftStudy() {}

    public static void main(String[] arguments) {
        switch (arguments[0]) {
            case "charts" -> charts();
            case "steady" -> steady(Integer.parseInt(arguments[1]));
            case "wear" -> DoubleStream.of(0.1, 0.001, 0.0002).forEach(DriftStudy::wear);
            default -> throw new IllegalArgumentException("charts, steady PARTS or wear");
        }
    }

    private static void charts() {
        SplittableRandom random = new SplittableRandom(1);
        for (SteadyValues kind : SteadyValues.values()) {
            long alarms = 0;
            for (int run = 0; run < RUNS; run++) {
                DriftChart chart = DriftChart.START;
                double value = 0;
                for (int n = 0; n < RUN; n++) {
                    value = kind.next(random, n, value);
                    DriftChart next = chart.next(value, NO_FLOOR);
                    alarms += chart.direction() == 0 && next.direction() != 0 ? 1 : 0;
                    chart = next;
                }
            }
            System.out.printf("drift, %s: %d false alarms in %d%n", kind, alarms, RUNS * RUN);
        }
        for (double shift : new double[] {1.5, 2, 3}) {
            System.out.printf(
                    "drift, a step of %s spreads: median delay %d%n",
                    shift, median(IntStream.range(0, RUNS).map(run -> {
                        DriftChart chart = DriftChart.START;
                        int n = -WEAR_FROM;
                        for (; chart.direction() == 0 && n < RUN; n++) {
                            chart = chart.next(random.nextGaussian() + (n < 0 ? 0 : shift), NO_FLOOR);
                        }
                        return n;
                    })));
        }
        for (double share : new double[] {0.002, 0.02, 0.1, 0.3, 0.7}) {
            long alarms = 0;
            for (int run = 0; run < RUNS; run++) {
                RejectChart chart = RejectChart.START;
                for (int n = 0; n < RUN; n++) {
                    RejectChart next = chart.next(random.nextDouble() < share);
                    alarms += !chart.signals() && next.signals() ? 1 : 0;
                    chart = next;
                }
            }
            System.out.printf("rejects, a steady share of %s: %d false alarms in %d%n", share, alarms, RUNS * RUN);
        }
        for (double share : new double[] {0.1, 0.3, 1}) {
            System.out.printf(
                    "rejects, from 0.02 to %s: median delay %d%n",
                    share, median(IntStream.range(0, RUNS).map(run -> {
                        RejectChart chart = RejectChart.START;
                        int n = -RUN;
                        for (; !chart.signals() && n < RUN; n++) {
                            chart = chart.next(random.nextDouble() < (n < 0 ? 0.02 : share));
                        }
                        return n;
                    })));
        }
    }

    /** The demo's conveyor, with its flawed, strange and touching parts, ten a second. */
    private static void steady(int parts) {
        Conveyor conveyor = new Conveyor(1);
        List<Shape> shapes = Stream.generate(() -> conveyor.next().shape())
                .limit(PHOTOGRAPHS)
                .toList();
        Map<Integer, Answer> answers = new HashMap<>();
        SplittableRandom random = new SplittableRandom(1);
        int alarms = 0;
        for (int run = 0; run < parts / STEADY_RUN; run++) {
            try (WatchRig line = new WatchRig()) {
                line.teach(conveyor.gallery().toArray(Shape[]::new));
                for (int n = 1; n <= STEADY_RUN; n++) {
                    int drawn = random.nextInt(PHOTOGRAPHS);
                    MatchEvent event = line.answer(
                            shapes.get(drawn), answers.computeIfAbsent(drawn, i -> line.decide(shapes.get(i))), 0);
                    // Grouping raises no alert, and would take most of the time.
                    line.forgetContours();
                    line.write(event, line.now());
                    line.pass(n % 10 == 0 ? 1 : 0);
                }
                line.settled().alerts().forEach(alert -> System.out.println(alert.message()));
                alarms += line.alerts().size();
            }
        }
        System.out.printf("steady line: %d false alarms in %d parts%n", alarms, parts / STEADY_RUN * STEADY_RUN);
    }

    /** A plate with a tolerance of 0.3 mm, whose second hole's radius shrinks by so much with each part, down by 0.1 mm. */
    private static void wear(double mmPerPart) {
        for (int run = 0; run < WEAR_RUNS; run++) {
            SimulatedCamera camera = new SimulatedCamera(run);
            try (WatchRig line = new WatchRig()) {
                line.teach(Washers.plate("plate", 4));
                for (int n = 1 - WEAR_FROM; line.alerts().isEmpty() && n < RUN; n++) {
                    line.send(camera.shoot(Washers.plate(
                            String.valueOf(n), 4 - Math.min(0.1, mmPerPart * Math.max(0, n)))));
                    line.pass(1);
                }
                line.alerts()
                        .forEach(alert -> System.out.printf(
                                "%s mm a part: after %s parts, %s%n", mmPerPart, alert.id(), alert.message()));
            }
        }
    }

    private static int median(IntStream values) {
        int[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}
