package dev.shapeline.line.service;

import dev.shapeline.line.kafka.Cluster;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;

/** The baseline for the service's speed: it copies a line's contours to its match topic, with the service's settings. */
public final class PassThrough {
    private PassThrough() {}

    /** The caller closes the result. */
    public static KafkaStreams start(Cluster cluster) {
        ByteArrayDeserializer in = new ByteArrayDeserializer();
        ByteArraySerializer out = new ByteArraySerializer();
        Topology topology = new Topology()
                .addSource("contours", in, in, cluster.topics().contours().name())
                .addSink("matches", cluster.topics().matches().name(), out, out, "contours");
        KafkaStreams streams = new KafkaStreams(topology, StreamsSettings.of(cluster.settings()));
        streams.start();
        return streams;
    }
}
