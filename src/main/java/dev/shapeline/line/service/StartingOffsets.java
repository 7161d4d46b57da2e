package dev.shapeline.line.service;

import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Settles where a line goes on, before its first instance joins. Brokers forget the offsets of a group that has been
 * stopped for a week, and old parts that are answered again would move gates for new ones.
 */
public final class StartingOffsets {
    private static final Logger LOG = LoggerFactory.getLogger(StartingOffsets.class);

    private StartingOffsets() {}

    /** {@code lost} gets the number of offsets in a partition that were deleted with no outcome. */
    public static void settle(Cluster cluster, String group, ObjLongConsumer<TopicPartition> lost) {
        if (!cluster.members(group).isEmpty()) {
            return;
        }
        List<Backlog.Progress> all = new Backlog(cluster, group).progress(cluster.patience());
        Set<Integer> forgotten = all.stream()
                .filter(contours -> contours.committed() == null && contours.end() > 0)
                .map(contours -> contours.partition().partition())
                .collect(Collectors.toSet());
        LastOutcomes outcomes = forgotten.isEmpty() ? null : new LastOutcomes(cluster, forgotten);
        Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>();
        for (Backlog.Progress contours : all) {
            Long done = contours.committed();
            if (done == null) {
                done = outcomes == null || contours.end() == 0 ? 0 : recover(contours, outcomes);
            }
            if (done < contours.first()) {
                lost.accept(contours.partition(), contours.first() - done);
            }
            long start = Math.max(done, contours.first());
            if (!Objects.equals(contours.committed(), start)) {
                starts.put(contours.partition(), new OffsetAndMetadata(start));
            }
        }
        if (!starts.isEmpty()) {
            commit(cluster, group, starts);
        }
    }

    /**
     * Where to go on in a partition that has lost its last records, and now ends before the group's offset. New contours may
     * have arrived since, so that is after the last one that has an outcome.
     */
    static long afterLoss(Cluster cluster, TopicPartition partition, long end) {
        if (!partition.topic().equals(cluster.topics().contours().name())) {
            return end;
        }
        LastOutcomes outcomes = new LastOutcomes(cluster, Set.of(partition.partition()));
        return outcomes.next(partition.partition()).orElse(outcomes.namesLostContours(partition.partition()) ? 0 : end);
    }

    private static long recover(Backlog.Progress contours, LastOutcomes outcomes) {
        if (!outcomes.everWritten()) {
            return 0;
        }
        Optional<Long> next = outcomes.next(contours.partition().partition());
        LOG.warn(
                "The group has no offset for {}, as after a long stop: {}",
                contours.partition(),
                next.map(offset -> "going on after the last contour that was answered, at offset " + offset)
                        .orElse("no answer to it is on record, so all that it still holds is answered, from offset "
                                + contours.first()));
        return next.orElse(contours.first());
    }

    private static void commit(Cluster cluster, String group, Map<TopicPartition, OffsetAndMetadata> starts) {
        try {
            Cluster.get(
                    cluster.admin().alterConsumerGroupOffsets(group, starts).all(),
                    "cannot set the offsets of the group " + group);
        } catch (ClusterException e) {
            // An instance that started at the same moment has done the same, and joined.
            if (!e.isFor(UnknownMemberIdException.class)) {
                throw e;
            }
        }
    }
}
