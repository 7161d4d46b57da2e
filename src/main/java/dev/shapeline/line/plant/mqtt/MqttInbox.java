package dev.shapeline.line.plant.mqtt;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.input.Upload;
import dev.shapeline.input.json.RecordMessage;
import dev.shapeline.input.source.InputException;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.support.TerminalText;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns MQTT messages into contours, on a thread of its own. A malformed one is recorded too, and answered INVALID. */
final class MqttInbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MqttInbox.class);

    /** What may wait while Kafka takes nothing. Holding messages back at the broker instead would hide their age. */
    private static final int MOST_BYTES = 32 << 20;

    /** What a waiting message takes beside its payload. */
    private static final int OVERHEAD_BYTES = 256;

    /** How long a loss counts as a trouble. */
    private static final Duration LOSS_SHOWN = Duration.ofSeconds(30);

    private final Sender sender;
    private final LinkMeters meters;
    private final Counter dropped;
    private final BlockingQueue<Message> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MOST_BYTES);
    private final Thread thread = new Thread(this::run, "mqtt-inbox");
    private volatile long lastLoss = System.nanoTime() - LOSS_SHOWN.toNanos();

    private record Message(ByteBuffer payload, Instant received) {}

    MqttInbox(Sender sender, LinkMeters meters) {
        this.sender = sender;
        this.meters = meters;
        dropped = meters.counter("dropped", "Incoming messages that were lost while Kafka took none");
        thread.setDaemon(true);
        thread.start();
    }

    /** Never blocks. */
    void accept(byte[] payload) {
        if (room.tryAcquire(payload.length + OVERHEAD_BYTES)) {
            waiting.add(new Message(ByteBuffer.wrap(payload), meters.arrival()));
        } else {
            lose("they come faster than Kafka takes them");
        }
    }

    Optional<String> trouble() {
        return System.nanoTime() - lastLoss < LOSS_SHOWN.toNanos()
                ? Optional.of("incoming contours were lost")
                : Optional.empty();
    }

    private void run() {
        try {
            while (true) {
                List<Message> batch = new ArrayList<>(List.of(waiting.take()));
                waiting.drainTo(batch);
                submit(batch);
                batch.forEach(message -> room.release(message.payload().capacity() + OVERHEAD_BYTES));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void submit(List<Message> batch) {
        int begun = 0;
        try {
            Sender.Sending sending = sender.begin();
            for (; begun < batch.size(); begun++) {
                sending.send(contour(batch.get(begun)), begun, fault -> lose(String.valueOf(fault.getMessage())));
            }
        } catch (RuntimeException e) {
            batch.subList(begun, batch.size()).forEach(message -> lose(String.valueOf(e.getMessage())));
        }
    }

    private static Contour contour(Message message) {
        RecordMessage record =
                Upload.record(message.payload().array(), UUID.randomUUID().toString());
        Capture capture = record.capture().noLaterThan(message.received());
        try {
            return Contour.of(record.shape().withCapture(capture), 0);
        } catch (InputException e) {
            return Contour.unreadable(record.id(), capture, String.valueOf(e.getMessage()));
        }
    }

    private void lose(String reason) {
        if (trouble().isEmpty()) {
            LOG.warn("Contours from MQTT are being lost: {}", TerminalText.line(reason));
        }
        lastLoss = System.nanoTime();
        dropped.increment();
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
