package dev.shapeline.line.sorting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.TimestampWindow;
import dev.shapeline.line.parts.PartsTopology;
import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.sorting.Stages.Encoded;
import io.micrometer.core.instrument.Timer;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The topology, as topology-docs/ draws it. Its sources and sinks carry plain bytes: Kafka Streams takes any failure in a
 * deserializer for a bad record, and an outcome has to be weighed before it is written.
 *
 * <p>A stream thread throws, and so leaves its contour uncommitted, when the registry cannot be reached or the gallery is
 * in doubt. Any other fault costs one record, which gets a dead letter.
 */
public final class SortingTopology {
    private final Topics topics;
    private final Host host;
    private final GalleryStore store;
    private final String settings;

    /** Registers the schemas of the outcomes. It can be run once. */
    public SortingTopology(Topics topics, MatchSettings matching, Host host) {
        this.topics = topics;
        this.host = host;
        settings = matching.text();
        topics.matches().register();
        topics.parts().register();
        topics.deadLetters().register();
        store = new GalleryStore(matching, topics, host);
    }

    public GalleryStore store() {
        return store;
    }

    /** Adds the nodes to an application, which can go on from the topic of parts. */
    public StreamsBuilder addTo(StreamsBuilder builder) {
        Serde<byte[]> bytes = Serdes.ByteArray();
        builder.addGlobalStore(
                new GalleryStoreBuilder(store),
                topics.gallery().name(),
                Consumed.with(bytes, bytes).withName("teach"),
                Teach::new);
        Stages stages = new Stages(topics, store, host);
        KStream<byte[], Step<Encoded>> outcomes = builder.stream(
                        topics.contours().name(),
                        Consumed.with(bytes, bytes)
                                .withName("contours")
                                .withOffsetResetPolicy(host.resumes() ? AutoOffsetReset.earliest() : null)
                                // The default extractor stops the stream at a record without a timestamp.
                                .withTimestampExtractor((record, partitionTime) ->
                                        record.timestamp() < 0 ? System.currentTimeMillis() : record.timestamp()))
                .process(decoding(stages), Named.as("decode"))
                .process(stage("rectify", stages::rectify), Named.as("rectify"))
                .process(stage("resample", Stages::resample), Named.as("resample"))
                .process(stage("describe", Stages::describe), Named.as("describe"))
                .process(stage("match", Stages::match), Named.as("match"))
                .process(stage("encode", stages::encode), Named.as("encode"));
        write(
                outcomes,
                "answered",
                "matches",
                topics.matches(),
                record -> record.value() instanceof Step.Passed<Encoded> passed
                        ? record.withValue(passed.result().answer())
                        : null);
        DeadLetterMaker letters = new DeadLetterMaker(topics, host);
        write(
                outcomes,
                "refused",
                "dead-letters",
                topics.deadLetters(),
                record -> record.value() instanceof Step.Refused<Encoded> refused
                        ? letter(letters.letter(record, refused), stages.sighting(refused) != null)
                        : null);
        write(outcomes, "alone", "parts", topics.parts(), record -> alone(record, stages, letters));
        KStream<byte[], byte[]> joined = new PartsTopology(
                        topics,
                        settings,
                        host.limits(),
                        (part, time) -> host.observer().decided(part, Stages.microsSince(time)),
                        host.metrics().cameras())
                .addTo(builder, outcomes, record -> sighted(record, stages));
        write(joined, "decided", "joined-parts", topics.parts(), record -> record);
        return builder;
    }

    private static Record<byte[], byte[]> letter(Record<byte[], byte[]> letter, boolean ofView) {
        CarriedHeaders.markView(letter.headers(), ofView);
        return letter;
    }

    /** The part that a contour is by itself. One without a key gets one, so that a repeat lands on the same partition. */
    private static @Nullable Record<byte[], byte[]> alone(
            Record<byte[], Step<Encoded>> record, Stages stages, DeadLetterMaker letters) {
        Record<byte[], byte[]> part;
        if (record.value() instanceof Step.Passed<Encoded> passed) {
            part = passed.result().sighting() == null
                    ? record.withValue(passed.result().onward())
                    : null;
        } else {
            Step.Refused<Encoded> refused = (Step.Refused<Encoded>) record.value();
            part = stages.sighting(refused) == null ? letters.part(record, refused) : null;
        }
        return part == null || part.key() != null
                ? part
                : part.withKey(String.valueOf(record.value().received().source().partition())
                        .getBytes(UTF_8));
    }

    /** A view that is sent again is left out: its part has passed, and its trigger may be another's by now. */
    private static @Nullable KeyValue<String, byte[]> sighted(Record<byte[], Step<Encoded>> record, Stages stages) {
        if (CarriedHeaders.isResent(record.headers())) {
            return null;
        }
        if (record.value() instanceof Step.Passed<Encoded> passed) {
            Sighting sighting = passed.result().sighting();
            return sighting == null
                    ? null
                    : KeyValue.pair(sighting.key(), passed.result().onward());
        }
        Sighting bad = stages.sighting((Step.Refused<Encoded>) record.value());
        return bad == null ? null : KeyValue.pair(bad.key(), StoredFormat.write(bad));
    }

    private ProcessorSupplier<byte[], byte[], byte[], Step<Contour>> decoding(Stages stages) {
        Timer timer = host.metrics().stage("decode");
        return () -> new ContextualProcessor<>() {
            @Override
            public void init(ProcessorContext<byte[], Step<Contour>> context) {
                super.init(context);
                // Kafka Streams starts no task before it has restored its global stores.
                store.restored();
            }

            @Override
            public void process(Record<byte[], byte[]> record) {
                RecordMetadata place = context().recordMetadata().orElseThrow();
                Received received = new Received(
                        new Source(place.topic(), place.partition(), place.offset()),
                        record.timestamp(),
                        RecordLimits.envelope(record.key(), record.headers()),
                        record.value());
                context().forward(record.withValue(attempt(timer, received, null, () -> {
                    Contour contour = stages.decode(received);
                    return new Step.Passed<>(received, contour, contour);
                })));
            }
        };
    }

    private <A, B> ProcessorSupplier<byte[], Step<A>, byte[], Step<B>> stage(
            String name, Function<Step.Passed<A>, B> work) {
        Timer timer = host.metrics().stage(name);
        return node(record -> {
            if (record.value() instanceof Step.Passed<A> passed) {
                return record.withValue(attempt(
                        timer,
                        passed.received(),
                        passed.contour(),
                        () -> new Step.Passed<>(passed.received(), passed.contour(), work.apply(passed))));
            }
            Step.Refused<A> refused = (Step.Refused<A>) record.value();
            return record.withValue(new Step.Refused<>(refused.received(), refused.contour(), refused.refusal()));
        });
    }

    private static <T> Step<T> attempt(
            Timer timer, Received received, @Nullable Contour contour, Supplier<Step<T>> work) {
        long start = System.nanoTime();
        try {
            Step<T> step = work.get();
            timer.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
            return step;
        } catch (CancellationException | RegistryException notTheRecordsFault) {
            throw notTheRecordsFault;
        } catch (RuntimeException | StackOverflowError | AssertionError fault) {
            return new Step.Refused<>(received, contour, Refusal.of(fault));
        }
    }

    /** Writes the records that {@code chosen} gives, without what an outcome cannot inherit from its contour. */
    private <V> void write(
            KStream<byte[], V> outcomes,
            String node,
            String sink,
            Topic<byte[], ?> topic,
            Function<Record<byte[], V>, @Nullable Record<byte[], byte[]>> chosen) {
        TimestampWindow window = host.timestamps().apply(topic);
        outcomes.process(
                        node(record -> Optional.ofNullable(chosen.apply(record))
                                .map(outcome -> fitted(outcome, window))
                                .orElse(null)),
                        Named.as(node))
                .to(
                        topic.name(),
                        Produced.with(topic.keys(), Serdes.ByteArray()).withName(sink));
    }

    /** The broker would refuse a record outside the window, or delete it at once. */
    private static Record<byte[], byte[]> fitted(Record<byte[], byte[]> outcome, TimestampWindow window) {
        long now = System.currentTimeMillis();
        CarriedHeaders.forOutput(outcome.headers());
        if (window.holds(outcome.timestamp(), now)) {
            return outcome;
        }
        CarriedHeaders.keepContourTimestamp(outcome.headers(), outcome.timestamp());
        return outcome.withTimestamp(now);
    }

    /** A node that passes on what a function makes of each record, unless that is null. */
    private static <A, B> ProcessorSupplier<byte[], A, byte[], B> node(
            Function<Record<byte[], A>, @Nullable Record<byte[], B>> work) {
        return () -> new ContextualProcessor<>() {
            @Override
            public void process(Record<byte[], A> record) {
                Optional.ofNullable(work.apply(record)).ifPresent(context()::forward);
            }
        };
    }

    /** Feeds the gallery log to the store, both while restoring and afterwards. */
    private final class Teach extends ContextualProcessor<byte[], byte[], Void, Void> {
        @Override
        public void process(Record<byte[], byte[]> record) {
            long offset = context().recordMetadata().orElseThrow().offset();
            store.accept(record.key(), record.value(), offset, record.timestamp());
        }
    }
}
