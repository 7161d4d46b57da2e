package dev.shapeline.line.plant.mqtt;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.input.Upload;
import dev.shapeline.input.json.RecordMessage;
import dev.shapeline.input.source.InputException;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.plant.link.LinkMeters;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** Turns MQTT messages into contours, on a thread of its own. A malformed one is recorded too, and answered INVALID. */
final class MqttInbox implements AutoCloseable {
    /**
     * What may wait in a burst, or while Kafka takes nothing. Holding messages back at the broker instead would hide
     * their age.
     */
    private static final int MOST_BYTES =
            (int) Math.min(1 << 30, Math.max(32 << 20, Runtime.getRuntime().maxMemory() / 8));

    /** What a waiting message takes beside its payload. */
    private static final int OVERHEAD_BYTES = 256;

    /** The room of a batch is free again only when all of it is sent. */
    private static final int BATCH = 200;

    private final Sender sender;
    private final LinkMeters meters;
    private final Losses dropped;
    private final BlockingQueue<Arrival> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MOST_BYTES);
    private final Thread thread = new Thread(this::run, "mqtt-inbox");

    private record Arrival(ByteBuffer payload, Instant received) {}

    MqttInbox(Sender sender, LinkMeters meters) {
        this.sender = sender;
        this.meters = meters;
        dropped = new Losses(meters.counter("dropped", "Incoming messages that were not sorted"));
        thread.setDaemon(true);
        thread.start();
    }

    /** Never blocks. */
    void accept(byte[] payload) {
        if (room.tryAcquire(payload.length + OVERHEAD_BYTES)) {
            waiting.add(new Arrival(ByteBuffer.wrap(payload), meters.arrival()));
        } else {
            lose("they come faster than Kafka takes them");
        }
    }

    Optional<String> trouble() {
        return dropped.trouble();
    }

    private void run() {
        try {
            while (true) {
                List<Arrival> batch = new ArrayList<>(List.of(waiting.take()));
                waiting.drainTo(batch, BATCH);
                submit(batch);
                batch.forEach(message -> room.release(message.payload().capacity() + OVERHEAD_BYTES));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void submit(List<Arrival> batch) {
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

    private static Contour contour(Arrival message) {
        RecordMessage record =
                Upload.record(message.payload().array(), UUID.randomUUID().toString());
        Capture capture = record.capture().or(Capture.NONE.at(message.received()));
        try {
            return Contour.of(record.shape().withCapture(capture), 0);
        } catch (InputException e) {
            return Contour.unreadable(record.id(), capture, String.valueOf(e.getMessage()));
        }
    }

    /** Counts a contour that will not be sorted. */
    void lose(String reason) {
        dropped.add(1, "incoming contours were lost: " + reason);
    }

    void loseAtBroker(long count) {
        dropped.add(
                count, "the broker has dropped " + count + " messages during a burst: raise its max_queued_messages");
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
