package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/**
 * The header by which a sender knows its own contours, and their outcomes, among those of other senders.
 *
 * @param tag the same on all contours of one sending
 * @param index which of them it is
 */
public record SendMark(String tag, long index) {
    private static final String HEADER = "shapeline-send";
    private static final Pattern FORM = Pattern.compile("(.*)/(\\d{1,18})");

    public static Optional<SendMark> of(ConsumerRecord<byte[], byte[]> record) {
        Header header = record.headers().lastHeader(HEADER);
        Matcher parts = FORM.matcher(header == null || header.value() == null ? "" : new String(header.value(), UTF_8));
        return parts.matches()
                ? Optional.of(new SendMark(parts.group(1), Long.parseLong(parts.group(2))))
                : Optional.empty();
    }

    void putOn(ProducerRecord<byte[], byte[]> record) {
        record.headers().add(HEADER, (tag + "/" + index).getBytes(UTF_8));
    }
}
