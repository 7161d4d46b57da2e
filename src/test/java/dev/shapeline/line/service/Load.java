package dev.shapeline.line.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;

/** Sends contours to a line at a steady rate, from a thread of its own, until it is stopped. */
final class Load implements AutoCloseable {
    private final TestLine line;
    private final List<String> sent = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> sending;
    private final List<MatchEvent> answers = new ArrayList<>();
    private final TopicReader matches;
    private final EventReader<MatchEvent> events;
    private Map<TopicPartition, Long> read;
    private volatile boolean stopped;

    Load(TestLine line) {
        this.line = line;
        matches = new TopicReader(line.cluster(), line.topics().matches().name());
        events = new EventReader<>(Codecs.MATCH, line.cluster().registry());
        read = matches.beginning();
        sending = CompletableFuture.runAsync(this::send, task -> new Thread(task, "load").start());
    }

    private void send() {
        try (Sender sender = new Sender(line.cluster())) {
            Sender.Sending sending = sender.begin();
            while (!stopped) {
                Shape query = Samples.seen(sent.size() % 2 == 0 ? Samples.ELL : Samples.WEDGE, "load-" + sent.size());
                sending.send(Contour.of(Samples.triggered(query), 0), sent.size());
                sent.add(query.id());
                Utils.sleep(20);
            }
            sending.flush();
        }
    }

    /** Waits until a contour sent after this call has been answered. */
    void awaitFreshAnswer() {
        String id = "load-" + (sent.size() + 10);
        await().atMost(TestLine.PATIENCE)
                .pollInSameThread()
                .until(() -> answeredIds().contains(id));
    }

    /** Stops sending, waits until every contour has been answered, and returns the answers with any duplicates. */
    List<MatchEvent> finish() {
        stop();
        await().atMost(TestLine.PATIENCE)
                .pollInSameThread()
                .until(() -> answeredIds().containsAll(sent));
        assertThat(line.deadLetters()).isEmpty();
        return line.answers().stream()
                .filter(event -> event.answer().id().startsWith("load-"))
                .toList();
    }

    List<String> sent() {
        return sent;
    }

    private Set<String> answeredIds() {
        Map<TopicPartition, Long> end = matches.end();
        matches.read(read, end, record -> answers.add(events.read(record.value())));
        read = end;
        return answers.stream().map(event -> event.answer().id()).collect(Collectors.toSet());
    }

    private void stop() {
        stopped = true;
        sending.join();
    }

    @Override
    public void close() {
        stop();
        matches.close();
    }
}
