package dev.shapeline.line.kafka;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.TopicPartition;

/** Gives all of a consumer group's partitions to one member, who keeps them for as long as it lives. */
public final class SoleReader implements ConsumerPartitionAssignor {
    @Override
    public GroupAssignment assign(org.apache.kafka.common.Cluster metadata, GroupSubscription group) {
        Map.Entry<String, Subscription> chosen = Collections.max(
                group.groupSubscription().entrySet(),
                Comparator.comparing((Map.Entry<String, Subscription> member) ->
                                member.getValue().ownedPartitions().size())
                        .thenComparing(Map.Entry::getKey));
        List<TopicPartition> all = chosen.getValue().topics().stream()
                .flatMap(topic -> metadata.partitionsForTopic(topic).stream())
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList();
        Map<String, Assignment> assignments = new HashMap<>();
        group.groupSubscription()
                .keySet()
                .forEach(member ->
                        assignments.put(member, new Assignment(member.equals(chosen.getKey()) ? all : List.of())));
        return new GroupAssignment(assignments);
    }

    @Override
    public List<RebalanceProtocol> supportedProtocols() {
        return List.of(RebalanceProtocol.COOPERATIVE);
    }

    @Override
    public String name() {
        return "shapeline-sole-reader";
    }
}
