package dev.shapeline.line.sorting;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateRestoreListener;

/**
 * Prolongs the restore until the gallery is indexed. Kafka Streams joins the group only afterwards, so an instance that
 * starts with a large gallery takes no partitions from one that can answer.
 */
record IndexBeforeJoining(GalleryStore store, BooleanSupplier stopped) implements StateRestoreListener {
    @Override
    public void onRestoreStart(TopicPartition partition, String name, long start, long end) {}

    @Override
    public void onBatchRestored(TopicPartition partition, String name, long end, long count) {}

    @Override
    public void onRestoreEnd(TopicPartition partition, String name, long count) {
        store.restored();
        while (!store.isIndexed() && !stopped.getAsBoolean()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }
}
