package dev.shapeline.line.plant.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Tells when the broker has dropped contours. The protocol cannot, but Mosquitto publishes a count of what it has dropped
 * for any client. It drops only from a full queue, whose messages then come in a rush, so a rise at another time is
 * another client's. One for each connection, on the network's thread.
 */
final class BrokerDrops {
    static final String TOPIC = "$SYS/broker/publish/messages/dropped";

    /** The shortest queue that a release of Mosquitto has by default. A full one is delivered within a second. */
    static final int RUSH = 100;

    /** Mosquitto publishes its count every 10 s, and can lose one of those to the full queue too. */
    static final Duration REPORTED_WITHIN = Duration.ofSeconds(30);

    private static final Duration SECOND = Duration.ofSeconds(1);

    private final LongConsumer lost;
    private final LongSupplier nanos;
    private final long[] arrivals = new long[RUSH];
    private long contours;
    private long lastRush;
    private long count;
    private volatile boolean reported;

    BrokerDrops(LongConsumer lost, LongSupplier nanos) {
        this.lost = lost;
        this.nanos = nanos;
        lastRush = nanos.getAsLong() - REPORTED_WITHIN.toNanos();
    }

    void contourCame() {
        long now = nanos.getAsLong();
        arrivals[(int) (contours++ % RUSH)] = now;
        if (contours >= RUSH && now - arrivals[(int) (contours % RUSH)] < SECOND.toNanos()) {
            lastRush = now;
        }
    }

    /** The stored count is from before this connection. A broker that has none has only just started. */
    void heard(byte[] payload, boolean stored) {
        String text = new String(payload, UTF_8).strip();
        if (text.matches("\\d{1,18}")) {
            long rise = Long.parseLong(text) - count;
            count += rise;
            reported = true;
            if (!stored && rise > 0 && nanos.getAsLong() - lastRush < REPORTED_WITHIN.toNanos()) {
                lost.accept(rise);
            }
        }
    }

    /** Whether this broker has given its count. */
    boolean isReported() {
        return reported;
    }
}
