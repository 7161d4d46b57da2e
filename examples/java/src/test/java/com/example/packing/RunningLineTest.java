package com.example.packing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.shapeline.api.Line;
import dev.shapeline.api.LineClient;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.streams.KafkaStreams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs with -Dkafka=HOST:PORT -Dregistry=URL. It teaches that line and changes its recipe, so give it one of its own. */
@EnabledIfSystemProperty(named = "kafka", matches = ".+")
@Timeout(300)
class RunningLineTest {
    private final String kafka = System.getProperty("kafka");
    private final Line line = Line.at(kafka, System.getProperty("registry"), Duration.ofMinutes(2));

    @Test
    void theServiceSortsAndTheAccountsShowIt() throws InterruptedException {
        int hooks = Accounts.partsByBin(kafka, line).getOrDefault(1, 0);
        BlockingQueue<Integer> followed = new LinkedBlockingQueue<>();
        try (LineClient client = LineClient.connect(line)) {
            client.apply(Catalogue.TEACH);
            client.follow(decision -> followed.add(decision.bin()));

            assertEquals(1, Gate.binFor(client, Catalogue.HOOK));
            assertEquals(1, followed.take());
            assertEquals(0, Gate.binFor(client, Catalogue.BROKEN));
        }
        assertEquals(hooks + 1, Accounts.partsByBin(kafka, line).get(1));
    }

    @Test
    void theApplicationSortsALineOfItsOwn() throws InterruptedException {
        Line own = line.with("topic.prefix", "packing");
        BlockingQueue<Integer> gate = new LinkedBlockingQueue<>();
        try (KafkaStreams streams = Packer.start(own, gate::add);
                LineClient client = LineClient.connect(own)) {
            client.apply(Catalogue.TEACH);
            // A part that is sent before the application's tasks have begun is late.
            int bin;
            do {
                assertFalse(streams.state().hasStartedOrFinishedShuttingDown());
                client.send(Catalogue.CLEAT);
                bin = gate.take();
            } while (bin == 0);

            assertEquals(2, bin);
        }
    }
}
