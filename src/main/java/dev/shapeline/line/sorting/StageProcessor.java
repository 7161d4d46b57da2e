package dev.shapeline.line.sorting;

import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.settings.RecordLimits;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * A node that runs one stage, and passes on exactly one record for each that it gets: the stage's result to the next
 * node, or a dead letter if the stage throws.
 */
final class StageProcessor extends ContextualProcessor<byte[], Object, byte[], Object> {
    private final BiFunction<Job, ProcessorContext<?, ?>, Object> stage;
    private final String next;
    private final Timer timer;
    private final DeadLetterMaker deadLetters;

    StageProcessor(
            BiFunction<Job, ProcessorContext<?, ?>, Object> stage,
            String next,
            Timer timer,
            DeadLetterMaker deadLetters) {
        this.stage = stage;
        this.next = next;
        this.timer = timer;
        this.deadLetters = deadLetters;
    }

    @Override
    public void process(Record<byte[], Object> record) {
        Job job = record.value() instanceof Job begun ? begun : begin(record);
        long start = System.nanoTime();
        Object result;
        try {
            result = stage.apply(job, context());
        } catch (CancellationException stopping) {
            // The offset stays uncommitted, so the record is decided after the next start.
            throw stopping;
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            Refusal refusal = e instanceof Refusal known ? known : new Refusal(DeadLetter.Cause.FAILED, describe(e));
            context().forward(deadLetters.letter(record, job, refusal), SortingTopology.DEAD_LETTERS);
            return;
        }
        timer.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
        context().forward(record.withValue(result), next);
    }

    private Job begin(Record<byte[], Object> record) {
        Source source = context()
                .recordMetadata()
                .map(place -> new Source(place.topic(), place.partition(), place.offset()))
                .orElseThrow();
        return new Job(source, record.timestamp(), RecordLimits.envelope(record.key(), record.headers()), (byte[])
                record.value());
    }

    private static String describe(Throwable fault) {
        return fault
                + Stream.of(fault.getStackTrace())
                        .findFirst()
                        .map(at -> " at " + at)
                        .orElse("");
    }
}
