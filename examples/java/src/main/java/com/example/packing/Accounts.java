package com.example.packing;

import dev.shapeline.api.Decision;
import dev.shapeline.api.EventTopic;
import dev.shapeline.api.Line;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Counts a line's past parts by bin, with a plain consumer. Its arguments are the line's broker and registry. */
public final class Accounts {
    private Accounts() {}

    public static void main(String[] arguments) {
        System.out.println(partsByBin(arguments[0], Line.at(arguments[0], arguments[1], Duration.ofSeconds(5))));
    }

    static Map<Integer, Integer> partsByBin(String broker, Line line) {
        EventTopic<Decision> parts = line.parts();
        Map<String, Object> config = Map.of("bootstrap.servers", broker, "isolation.level", "read_committed");
        Map<String, Integer> binByPart = new HashMap<>();
        try (var consumer = new KafkaConsumer<>(
                config, new ByteArrayDeserializer(), parts.serde().deserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(parts.name()).stream()
                    .map(one -> new TopicPartition(one.topic(), one.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(one -> consumer.position(one) < ends.get(one))) {
                // A part can come twice, and then has the same key.
                consumer.poll(Duration.ofSeconds(1))
                        .forEach(part -> binByPart.putIfAbsent(
                                part.value().key(), part.value().decidedBin()));
            }
        }
        Map<Integer, Integer> counts = new TreeMap<>();
        binByPart.values().forEach(bin -> counts.merge(bin, 1, Integer::sum));
        return counts;
    }
}
