package dev.shapeline.line.event;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event of the totals topic: all answers of the line. schemas/totals.avsc describes the fields. */
public record Totals(
        Instant since,
        Instant until,
        Map<String, Long> verdicts,
        Map<String, Long> causes,
        Map<String, Long> matched,
        Map<String, Long> flawed,
        @Nullable Gate gate) {
    /** The parts by what they were really given. */
    public record Gate(Map<String, Long> bins, Map<String, Long> reasons, long withheld) {}

    public long parts() {
        return verdicts.values().stream().mapToLong(Long::longValue).sum();
    }
}
