package dev.shapeline.line.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/**
 * The headers that an output takes over from its contour. Those that name the schema of the contour's value would make
 * consumers misread the output's, so they travel under another name.
 */
public final class CarriedHeaders {
    private static final String ORIGINAL = "shapeline-original-";
    private static final String TIMESTAMP = ORIGINAL + "timestamp";

    private static final String SOURCE_TIMESTAMP = "shapeline-source-timestamp";
    private static final String RESENT = "shapeline-resent";
    private static final String VIEW = "shapeline-view";

    /** What Confluent's and Apicurio's serializers write, and their deserializers trust before the value's own id. */
    private static final Set<String> ABOUT_THE_VALUE = Set.of(
            "__value_schema_id",
            "apicurio.value.globalId",
            "apicurio.value.contentId",
            "apicurio.value.contentHash",
            "apicurio.value.groupId",
            "apicurio.value.artifactId",
            "apicurio.value.version",
            "apicurio.value.encoding",
            "apicurio.value.msgType");

    private CarriedHeaders() {}

    /** Makes a contour's headers fit for an output. Of a renamed header only the last is kept, as readers do. */
    public static void forOutput(Headers headers) {
        headers.remove(TIMESTAMP);
        ABOUT_THE_VALUE.forEach(name -> rename(headers, name, ORIGINAL + name));
    }

    /** For an output that cannot have its contour's timestamp as its own. */
    public static void keepContourTimestamp(Headers headers, long timestamp) {
        headers.add(TIMESTAMP, Long.toString(timestamp).getBytes(UTF_8));
    }

    /** Gives an output's headers back the form that they had on the contour, and marks it as sent before. */
    public static void forResending(Headers headers) {
        markPassed(headers);
        headers.remove(TIMESTAMP);
        ABOUT_THE_VALUE.forEach(name -> rename(headers, ORIGINAL + name, name));
    }

    /** Marks a contour whose part may have passed its gate long ago, so that its result goes out late. */
    public static void markPassed(Headers headers) {
        headers.remove(RESENT).add(RESENT, new byte[0]);
    }

    /** Whether an output is about a contour that was sent again, so that its part has passed long ago. */
    public static boolean isResent(ConsumerRecord<byte[], byte[]> output) {
        return isResent(output.headers());
    }

    /** The same, by the headers of the contour or of its output. */
    public static boolean isResent(Headers headers) {
        return headers.lastHeader(RESENT) != null;
    }

    /** Says on a dead letter whether its contour is only one view of a part, which has its result on the part topic. */
    public static void markView(Headers headers, boolean view) {
        headers.remove(VIEW);
        if (view) {
            headers.add(VIEW, new byte[0]);
        }
    }

    /** Whether a dead letter is marked as a view's. */
    public static boolean isView(Headers headers) {
        return headers.lastHeader(VIEW) != null;
    }

    /** The timestamp of the contour that an output is about. */
    public static long contourTimestamp(ConsumerRecord<byte[], byte[]> output) {
        return contourTimestamp(output.headers(), output.timestamp());
    }

    /** The same, from the output's headers and its own timestamp. */
    public static long contourTimestamp(Headers headers, long own) {
        return timestamp(headers, TIMESTAMP, own);
    }

    /** For a part that was seen more than once, whose own timestamp is that of the contour that decided it. */
    public static void keepSourceTimestamp(Headers headers, long timestamp) {
        headers.add(SOURCE_TIMESTAMP, Long.toString(timestamp).getBytes(UTF_8));
    }

    /** The timestamp of an output's source. A part that is decided again has the same, even if a later frame decides it. */
    public static long sourceTimestamp(Headers headers, long own) {
        return timestamp(headers, SOURCE_TIMESTAMP, contourTimestamp(headers, own));
    }

    private static long timestamp(Headers headers, String name, long otherwise) {
        Header header = headers.lastHeader(name);
        String text = header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
        return !text.isEmpty() && text.matches("\\d{1,18}") ? Long.parseLong(text) : otherwise;
    }

    private static void rename(Headers headers, String from, String to) {
        Header header = headers.lastHeader(from);
        if (header != null) {
            headers.remove(from).add(to, header.value());
        }
    }
}
