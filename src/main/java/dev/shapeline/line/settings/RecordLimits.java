package dev.shapeline.line.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of records, counting key, headers and value. Outputs may be larger than inputs, so that a dead letter holds
 * the largest input whole.
 */
public record RecordLimits(int input) {
    /** What Kafka adds round a record in its batch, generously. */
    private static final int FRAMING = 1 << 10;

    private static final int OUTPUT_ALLOWANCE = 256 << 10;

    public static RecordLimits of(Settings settings) {
        return new RecordLimits(settings.number(Setting.RECORD_MAX_BYTES));
    }

    /** The largest answer or dead letter. */
    public int output() {
        return outputTopic() - FRAMING;
    }

    /** The max.message.bytes that the topics of answers and dead letters need. */
    public int outputTopic() {
        return input + OUTPUT_ALLOWANCE;
    }

    /** No less than the bytes that a key and headers take in a record. */
    public static long envelope(byte @Nullable [] key, Headers headers) {
        long bytes = key == null ? 0 : key.length;
        for (Header header : headers) {
            byte[] value = header.value();
            bytes += header.key().getBytes(UTF_8).length + (value == null ? 0 : value.length) + 10;
        }
        return bytes;
    }
}
