package dev.shapeline.bench;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.elastic.Leaves;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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

/** The organic profile on generated leaves, 20 of each kind. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class OrganicBenchmark {
    private static final int EACH = 20;

    @Param({"100", "1400"})
    public int entries;

    private final Pipeline untaught = new Pipeline(MatchSettings.of(Profile.ORGANIC));
    private Pipeline pipeline;
    private Gallery grown;
    private List<Shape> queries;
    private int next;

    @Setup
    public void teach() {
        int kinds = entries / EACH;
        List<Specimen> taught = new ArrayList<>(
                Leaves.gallery(kinds, EACH).stream().map(untaught::teach).toList());
        pipeline = untaught.with(new Gallery(taught, null));
        taught.add(untaught.teach(Leaves.specimen(0, EACH)));
        grown = new Gallery(taught, null);
        queries = IntStream.range(0, 200)
                .mapToObj(i -> Leaves.specimen(i % kinds, EACH + i))
                .toList();
    }

    /** From a raw outline to the answer. */
    @Benchmark
    public Answer query() {
        next = (next + 1) % queries.size();
        return pipeline.decide(queries.get(next));
    }

    @Benchmark
    public Pipeline indexAfresh() {
        return untaught.with(grown);
    }

    @Benchmark
    public Pipeline indexOneMore() {
        return pipeline.with(grown);
    }
}
