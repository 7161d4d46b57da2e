package dev.shapeline.line.sorting;

import dev.shapeline.line.kafka.Topics;
import io.micrometer.core.instrument.Timer;
import java.util.function.BiFunction;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * The topology, as topology-docs/ draws it. Sources and sinks carry plain bytes, because Kafka Streams takes any failure
 * in a deserializer for a bad record, and one in a global store's stops the client.
 */
public final class SortingTopology {
    static final String DEAD_LETTERS = "dead-letters";

    private final Topology topology = new Topology();
    private final LineMetrics metrics;
    private final DeadLetterMaker deadLetters;

    private SortingTopology(LineMetrics metrics, DeadLetterMaker deadLetters) {
        this.metrics = metrics;
        this.deadLetters = deadLetters;
    }

    /**
     * Builds it.
     *
     * @param resumes whether Kafka Streams itself goes on from the oldest contour when its offset is gone, which lets
     *     {@link ContourConsumer} see the loss; if not, the user's auto.offset.reset applies
     */
    public static Topology of(
            Topics topics,
            Stages stages,
            GalleryStore store,
            DeadLetterMaker deadLetters,
            LineMetrics metrics,
            boolean resumes) {
        return new SortingTopology(metrics, deadLetters).build(topics, stages, store, resumes);
    }

    private Topology build(Topics topics, Stages stages, GalleryStore store, boolean resumes) {
        ByteArrayDeserializer in = new ByteArrayDeserializer();
        ByteArraySerializer out = new ByteArraySerializer();
        topology.addGlobalStore(
                new GalleryStoreBuilder(store), "gallery", in, in, topics.gallery(), "teach", Teach::new);
        // The default extractor stops the stream at a record without a timestamp.
        topology.addSource(
                resumes ? AutoOffsetReset.earliest() : null,
                "contours",
                (record, partitionTime) -> record.timestamp() < 0 ? System.currentTimeMillis() : record.timestamp(),
                in,
                in,
                topics.contours());
        stage("contours", "decode", "rectify", (job, context) -> stages.decode(job));
        stage(
                "decode",
                "rectify",
                "resample",
                (job, context) -> stages.rectify(job, context.getStateStore(GalleryStore.NAME)));
        stage("rectify", "resample", "describe", (job, context) -> stages.resample(job));
        stage("resample", "describe", "match", (job, context) -> stages.describe(job));
        stage("describe", "match", "encode", (job, context) -> stages.match(job));
        stage("match", "encode", "matches", (job, context) -> stages.encode(job));
        topology.addSink("matches", topics.matches(), out, out, "encode");
        topology.addSink(
                DEAD_LETTERS,
                topics.deadLetters(),
                out,
                out,
                "decode",
                "rectify",
                "resample",
                "describe",
                "match",
                "encode");
        return topology;
    }

    private void stage(String parent, String name, String next, BiFunction<Job, ProcessorContext<?, ?>, Object> work) {
        Timer timer = metrics.stage(name);
        topology.addProcessor(name, () -> new StageProcessor(work, next, timer, deadLetters), parent);
    }

    /** Feeds the gallery log to the store, both while restoring and afterwards. */
    private static final class Teach extends ContextualProcessor<byte[], byte[], Void, Void> {
        @Override
        public void process(Record<byte[], byte[]> record) {
            GalleryStore store = context().getStateStore(GalleryStore.NAME);
            long offset = context().recordMetadata().orElseThrow().offset();
            store.accept(record.key(), record.value(), offset, record.timestamp());
        }
    }
}
