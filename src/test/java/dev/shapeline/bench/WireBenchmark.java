package dev.shapeline.bench;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.MemoryRegistry;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Avro on the hot path, for one camera outline and its answer. The baseline is Avro's own generic reader. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class WireBenchmark {
    private final MemoryRegistry registry = new MemoryRegistry();
    private final EventReader<Contour> reader = new EventReader<>(Codecs.CONTOUR, registry);
    private final EventWriter<MatchEvent> writer = EventWriter.of(Codecs.MATCH, "matches", registry);
    private final GenericDatumReader<GenericRecord> generic = new GenericDatumReader<>(Codecs.CONTOUR.schema());
    private final byte[] contour;
    private final MatchEvent answer;

    public WireBenchmark() {
        Conveyor conveyor = new Conveyor(1);
        Pipeline untaught = new Pipeline(MatchSettings.of(Profile.PARTS));
        Gallery gallery =
                new Gallery(conveyor.gallery().stream().map(untaught::teach).toList(), null);
        Contour part = Contour.of(conveyor.next(Conveyor.Kind.GOOD).shape(), 0);
        contour = EventWriter.of(Codecs.CONTOUR, "contours", registry).write(part);
        answer = MatchEvent.of(
                untaught.with(gallery).decide(part.shape()),
                part,
                new Source("contours", 0, 0),
                1,
                untaught.settings().text());
    }

    @Benchmark
    public Contour decode() {
        return reader.read(contour);
    }

    @Benchmark
    public GenericRecord decodeBaseline() throws IOException {
        return generic.read(null, DecoderFactory.get().binaryDecoder(contour, 5, contour.length - 5, null));
    }

    @Benchmark
    public byte[] encode() {
        return writer.write(answer);
    }
}
