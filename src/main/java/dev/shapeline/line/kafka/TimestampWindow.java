package dev.shapeline.line.kafka;

import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;

/** The timestamps that a topic accepts and will not delete at once, in milliseconds either side of the present. */
public record TimestampWindow(long before, long after) {
    public static final TimestampWindow ANY = new TimestampWindow(Long.MAX_VALUE, Long.MAX_VALUE);

    /** Allows for the broker's clock being behind ours. */
    private static final long SKEW_MS = 60_000;

    /** Of a topic whose broker replaces every timestamp. */
    private static final TimestampWindow NONE = new TimestampWindow(-1, -1);

    /** Half of each limit on age is left for the time that a record takes to be written and read. */
    static TimestampWindow of(Config topic) {
        ConfigEntry type = topic.get("message.timestamp.type");
        if (type != null && "LogAppendTime".equals(type.value())) {
            return NONE;
        }
        long either = limit(topic, "message.timestamp.difference.max.ms");
        long before = Math.min(either, limit(topic, "message.timestamp.before.max.ms"));
        long after = Math.min(either, limit(topic, "message.timestamp.after.max.ms"));
        return new TimestampWindow(
                Math.min(before, limit(topic, "retention.ms")) / 2, after - Math.min(after / 2, SKEW_MS));
    }

    public boolean holds(long timestamp, long now) {
        return now - timestamp <= before && timestamp - now <= after;
    }

    private static long limit(Config topic, String name) {
        ConfigEntry entry = topic.get(name);
        long value = entry == null || entry.value() == null ? -1 : Long.parseLong(entry.value());
        return value < 0 ? Long.MAX_VALUE : value;
    }
}
