package dev.shapeline.bench;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.Eigensolver;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.study.simulate.Conveyor;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The Gram matrix and eigenvalues of each profile, on camera outlines that are already resampled. {@link #plainEjml256}
 * is the baseline to run beside any other benchmark.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class DescriptorBenchmark {
    private final List<Silhouette> parts = parts();
    private final Supplier<double[]> plain = inTurn(Profile.PAPER, Eigensolver.EJML);
    private final Supplier<double[]> paper = inTurn(Profile.PAPER, Eigensolver.TUNED);
    private final Supplier<double[]> organic = inTurn(Profile.ORGANIC, Eigensolver.TUNED);
    private final Supplier<double[]> rigid = inTurn(Profile.PARTS, Eigensolver.TUNED);
    private int turn;

    @Benchmark
    public double[] plainEjml256() {
        return plain.get();
    }

    @Benchmark
    public double[] paper256() {
        return paper.get();
    }

    @Benchmark
    public double[] organic() {
        return organic.get();
    }

    @Benchmark
    public double[] parts32() {
        return rigid.get();
    }

    private static List<Silhouette> parts() {
        Conveyor conveyor = new Conveyor(1);
        return Stream.generate(
                        () -> Silhouette.of(conveyor.next(Conveyor.Kind.GOOD).shape()))
                .limit(16)
                .toList();
    }

    private Supplier<double[]> inTurn(Profile profile, Eigensolver solver) {
        Descriptor descriptor = new Descriptor(profile.descriptor(), solver);
        List<Ring> samples = parts.stream().map(descriptor::sample).toList();
        return () -> {
            turn = (turn + 1) % parts.size();
            return descriptor.spectrum(samples.get(turn), parts.get(turn));
        };
    }
}
