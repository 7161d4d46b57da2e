package dev.shapeline.bench;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.study.simulate.SimulatedHeap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The whole decision on a heap of three parts that touch, with the gallery that they come from. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 4, time = 2)
@Fork(1)
public class HeapBenchmark {
    /** Stampings that are taught beside the demo's ten parts. */
    @Param({"0", "100"})
    public int more;

    private Pipeline pipeline;
    private List<Shape> heaps;
    private int turn;

    @Setup
    public void load() {
        List<Shape> parts = Stream.concat(Catalogue.hardware().stream(), Catalogue.parts(more, 1).stream())
                .toList();
        Pipeline untaught = new Pipeline(MatchSettings.of(Profile.PARTS));
        pipeline = untaught.with(new Gallery(parts.stream().map(untaught::teach).toList(), null));
        SplittableRandom random = new SplittableRandom(1);
        SimulatedCamera camera = new SimulatedCamera(1);
        heaps = Stream.generate(() ->
                        random.ints(3, 0, parts.size()).mapToObj(parts::get).toList())
                .map(three ->
                        camera.shoot(SimulatedHeap.push(three, 0.4, random).shape()))
                .limit(40)
                .toList();
    }

    @Benchmark
    public Answer threeParts() {
        turn = (turn + 1) % heaps.size();
        return pipeline.decide(heaps.get(turn));
    }
}
