package dev.shapeline.study.replay;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** A range of a line's topics, which ends where they ended when this was made. It only reads, and joins no group. */
public final class TopicArchive implements Archive {
    private final Cluster cluster;
    private final Range range;
    private final Map<TopicPartition, Long> ends;
    private final RecordedAnswers answers;

    /** Throws when a topic, or a partition that the range names, does not exist. */
    public TopicArchive(Cluster cluster, Range range) {
        this.cluster = cluster;
        this.range = range;
        try (TopicReader reader = new TopicReader(cluster, topic())) {
            ends = reader.end();
        }
        for (Range.Span span : range.offsets()) {
            Integer partition = span.partition();
            if (partition != null && partition >= ends.size()) {
                throw new IllegalArgumentException(topic() + " has no partition " + partition);
            }
        }
        answers = new RecordedAnswers(cluster);
    }

    @Override
    public String topic() {
        return cluster.topics().contours().name();
    }

    @Override
    public Registry registry() {
        return cluster.registry();
    }

    @Override
    public Optional<String> settings() {
        return answers.settings();
    }

    @Override
    public void gallery(Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        String topic = cluster.topics().gallery().name();
        try (TopicReader reader = new TopicReader(cluster, topic)) {
            if (Collections.max(reader.beginning().values()) > 0) {
                throw new IllegalStateException(topic + " has lost its first records: the gallery cannot be rebuilt");
            }
            reader.readAll(sink);
        }
    }

    @Override
    public void contours(boolean withAnswers, Run run, Sink sink) {
        Survey survey;
        try (TopicReader reader = new TopicReader(cluster, topic())) {
            survey = Survey.of(reader, range, ends, run);
        }
        if (survey.contours() == 0) {
            return;
        }
        try (AnswerFile shelf = withAnswers ? new AnswerFile(survey.from(), survey.to()) : null;
                TopicReader reader = new TopicReader(cluster, topic())) {
            if (shelf != null) {
                answers.collect(survey, shelf, run);
            }
            Runnable step = run.phases().begin("Contours", survey.contours(), true);
            AtomicLong missing = new AtomicLong(survey.contours());
            reader.readByTime(survey.from(), survey.to(), record -> {
                if (range.holds(record.partition(), record.offset(), record.timestamp())) {
                    sink.accept(
                            record,
                            shelf == null ? null : shelf.get(record.partition(), record.offset(), record.timestamp()));
                    missing.decrementAndGet();
                    step.run();
                }
            });
            run.counts().add(Kind.EXPIRED, missing.get());
        }
    }
}
