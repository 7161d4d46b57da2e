package dev.shapeline.line.service;

import dev.shapeline.line.sorting.GalleryStore;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateRestoreListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Prolongs the restore until the gallery is indexed and warm. Kafka Streams joins the group only afterwards, so an instance that
 * starts with a large gallery takes no partitions from one that can answer, nor does one whose gallery is in doubt.
 */
record IndexBeforeJoining(GalleryStore store, Duration warmUp, BooleanSupplier stopped)
        implements StateRestoreListener {
    private static final Logger LOG = LoggerFactory.getLogger(IndexBeforeJoining.class);

    @Override
    public void onRestoreStart(TopicPartition partition, String name, long start, long end) {}

    @Override
    public void onBatchRestored(TopicPartition partition, String name, long end, long count) {}

    @Override
    public void onRestoreEnd(TopicPartition partition, String name, long count) {
        store.restored();
        while (!store.isIndexed() && !stopped.getAsBoolean()) {
            Background.pause(10);
        }
        try {
            store.current().ifPresent(pipeline -> WarmUp.run(pipeline, warmUp, stopped));
        } catch (RuntimeException | StackOverflowError | AssertionError fault) {
            LOG.warn("The warm-up on the gallery was cut short: {}", fault.toString());
        }
        if (stopped.getAsBoolean()) {
            throw new CancellationException("stopped before joining the group");
        }
    }
}
