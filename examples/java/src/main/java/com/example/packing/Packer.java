package com.example.packing;

import dev.shapeline.api.Line;
import dev.shapeline.api.LineStreams;
import java.time.Duration;
import java.util.function.IntConsumer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;

/** A Streams application that sorts a line itself, and drives its gate. Its arguments are a broker and a registry. */
public final class Packer {
    private Packer() {}

    public static void main(String[] arguments) {
        Line line = Line.at(arguments[0], arguments[1], Duration.ofSeconds(5)).with("topic.prefix", "packing");
        KafkaStreams streams = start(line, bin -> System.out.println("to bin " + bin));
        Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
    }

    static KafkaStreams start(Line line, IntConsumer gate) {
        StreamsBuilder builder = new StreamsBuilder();
        addTo(line, builder, gate);
        KafkaStreams streams = new KafkaStreams(builder.build(), LineStreams.config(line, "packer"));
        streams.start();
        return streams;
    }

    static void addTo(Line line, StreamsBuilder builder, IntConsumer gate) {
        LineStreams.addSorting(line, builder);
        LineStreams.decisions(line, builder).foreach((key, decision) -> gate.accept(decision.bin()));
    }
}
