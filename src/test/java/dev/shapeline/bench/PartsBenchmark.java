package dev.shapeline.bench;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

/** Each stage of the {@code parts} profile and the whole decision, over all the queries in turn, rejects included. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class PartsBenchmark {
    private static final String GENERATED = "generated";
    private static final int DENSER = 10;
    private static final Camera CAMERA = new Camera(new Calibration(
            null,
            new Lens(4000, 4000, 1500, 1500, -0.1, 0.02, 0, 0),
            new Homography(0.06, 0, 0, 0, 0.06, 0, -1e-5, -2e-5, 1),
            true,
            Ring.of(-1000, -1000, 4000, -1000, 4000, 4000, -1000, 4000),
            PhotoSettings.AUTOMATIC));

    /** A folder with gallery.jsonl and queries.jsonl.gz. */
    @Param(GENERATED)
    public String data;

    private final Pipeline untaught = new Pipeline(MatchSettings.of(Profile.PARTS));
    private final List<Shape> shapes = new ArrayList<>();
    private List<Shape> dense;
    private List<Query> sampled;
    private List<Query> described;
    private Pipeline pipeline;
    private Pipeline singles;
    private Pipeline anySize;
    private int turn;

    @Setup
    public void load() {
        List<Shape> entries = new ArrayList<>();
        if (data.equals(GENERATED)) {
            Conveyor conveyor = new Conveyor(1);
            entries.addAll(conveyor.gallery());
            Stream.generate(conveyor::next).limit(1000).forEach(part -> shapes.add(part.shape()));
        } else {
            ShapeFiles.read(Path.of(data, "gallery.jsonl"), entries::add);
            ShapeFiles.read(Path.of(data, "queries.jsonl.gz"), shapes::add);
        }
        pipeline =
                untaught.with(new Gallery(entries.stream().map(untaught::teach).toList(), null));
        anySize = untaught.with(new Gallery(
                entries.stream().map(Samples::atAnySize).map(untaught::teach).toList(), null));
        singles = new Pipeline(MatchSettings.of(Map.of("heaps", "false"))).with(pipeline.gallery());
        sampled = shapes.stream()
                .map(shape -> untaught.resample(untaught.rectify(shape, null)))
                .toList();
        described = sampled.stream().map(untaught::describe).toList();
        SplittableRandom random = new SplittableRandom(1);
        dense = shapes.stream()
                .map(shape -> shape.withRings(
                        denser(shape.outline(), random),
                        shape.holes().stream().map(hole -> denser(hole, random)).toList()))
                .toList();
    }

    /** What a camera adds to a decision. */
    @Benchmark
    public Shape correct() {
        return CAMERA.correct(next(shapes).withFrame(null));
    }

    @Benchmark
    public Query resample() {
        return untaught.resample(untaught.rectify(next(shapes), null));
    }

    @Benchmark
    public Query describe() {
        return untaught.describe(next(sampled));
    }

    @Benchmark
    public Answer fit() {
        return pipeline.match(next(described));
    }

    @Benchmark
    public Answer whole() {
        return pipeline.decide(next(shapes));
    }

    @Benchmark
    public Answer wholeAtAnySize() {
        return anySize.decide(next(shapes));
    }

    @Benchmark
    public Answer wholeWithoutHeaps() {
        return singles.decide(next(shapes));
    }

    @Benchmark
    public Answer wholeTenTimesDenser() {
        return pipeline.decide(next(dense));
    }

    private <T> T next(List<T> items) {
        turn = (turn + 1) % items.size();
        return items.get(turn);
    }

    /** With noise on every point, so that cleaning cannot drop the new ones as lying on straight edges. */
    private static Ring denser(Ring ring, SplittableRandom random) {
        double noise = 0.02 * ring.perimeter() / ring.size();
        double[] xy = ring.resample(DENSER * ring.size()).toArray();
        for (int i = 0; i < xy.length; i++) {
            xy[i] += random.nextDouble(-noise, noise);
        }
        return Ring.of(xy);
    }
}
