package dev.shapeline.line.sorting;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.support.TerminalText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes dead letters that always fit in a record, and hold the whole input whenever that was within its own limit. */
final class DeadLetterMaker {
    private static final Logger LOG = LoggerFactory.getLogger(DeadLetterMaker.class);
    private static final long NANOS_BETWEEN_WARNINGS = Duration.ofSeconds(10).toNanos();
    private static final int KEPT_OF_OVERSIZED = 32 << 10;

    private final Topic<?, DeadLetter> letters;
    private final Topic<?, MatchEvent> parts;
    private final Host host;
    private final AtomicLong lastWarning = new AtomicLong(System.nanoTime() - NANOS_BETWEEN_WARNINGS);

    DeadLetterMaker(Topics topics, Host host) {
        letters = topics.deadLetters();
        parts = topics.parts();
        this.host = host;
    }

    Record<byte[], byte[]> letter(Record<byte[], ?> record, Step.Refused<?> refused) {
        Received received = refused.received();
        Refusal refusal = refused.refusal();
        RecordLimits limits = host.limits();
        String reason = String.valueOf(refusal.getMessage());
        host.metrics().deadLetter(refusal.kind());
        host.observer().deadLetter(reason);
        warn(received.source(), reason);
        Contour contour = refused.contour();
        String id = idOf(contour);
        ByteBuffer value = received.value() == null ? null : ByteBuffer.wrap(received.value());
        if (received.size() <= limits.input()) {
            Map<String, String> attributes =
                    contour == null ? Map.of() : contour.shape().capture().attributes();
            byte[] whole = letters.write(
                    new DeadLetter(received.source(), refusal.kind(), reason, id, attributes, value, false));
            // The value has the attributes too, so their copy is the one thing that can go without loss.
            return record.withValue(
                    received.envelope() + whole.length <= limits.output()
                            ? whole
                            : letters.write(new DeadLetter(
                                    received.source(), refusal.kind(), reason, id, Map.of(), value, false)));
        }
        ByteBuffer start = value == null ? null : value.limit(Math.min(value.limit(), KEPT_OF_OVERSIZED));
        byte[] cut =
                letters.write(new DeadLetter(received.source(), refusal.kind(), reason, id, Map.of(), start, true));
        return received.envelope() <= limits.input()
                ? record.withValue(cut)
                : new Record<>(null, cut, record.timestamp());
    }

    /** What the part topic says of the same record, so that its part has a result. */
    Record<byte[], byte[]> part(Record<byte[], ?> record, Step.Refused<?> refused) {
        Received received = refused.received();
        Contour contour = refused.contour();
        Capture capture = contour == null ? Capture.NONE : contour.shape().capture();
        byte[] value = part(refused, capture);
        if (received.envelope() + value.length > host.limits().output()) {
            value = part(refused, Capture.NONE);
        }
        return received.envelope() <= host.limits().input()
                ? record.withValue(value)
                : new Record<>(null, value, record.timestamp());
    }

    private byte[] part(Step.Refused<?> refused, Capture capture) {
        Refusal refusal = refused.refusal();
        return parts.write(MatchEvent.of(new DeadLetter(
                refused.received().source(),
                refusal.kind(),
                String.valueOf(refusal.getMessage()),
                idOf(refused.contour()),
                capture.attributes(),
                null,
                false)));
    }

    private static @Nullable String idOf(@Nullable Contour contour) {
        return contour == null || contour.shape().id().length() > Limits.NAME
                ? null
                : contour.shape().id();
    }

    /** A camera that is set up wrongly fails on every part, and must not flood the log. */
    private void warn(Source source, String reason) {
        long now = System.nanoTime();
        long last = lastWarning.get();
        if (now - last >= NANOS_BETWEEN_WARNINGS && lastWarning.compareAndSet(last, now)) {
            LOG.warn(
                    "Dead letter {}: {} ('shapeline dead-letters list' has all)",
                    source.place(),
                    TerminalText.line(reason));
        }
    }
}
