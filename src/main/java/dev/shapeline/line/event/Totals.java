package dev.shapeline.line.event;

import java.time.Instant;
import java.util.Map;

/** An event of the totals topic: all answers of the line. schemas/totals.avsc describes the fields. */
public record Totals(
        Instant since,
        Instant until,
        Map<String, Long> verdicts,
        Map<String, Long> causes,
        Map<String, Long> matched,
        Map<String, Long> flawed) {
    public long parts() {
        return verdicts.values().stream().mapToLong(Long::longValue).sum();
    }
}
