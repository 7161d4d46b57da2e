package dev.shapeline.cli;

import dev.shapeline.study.replay.Range;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose stored contours. */
final class RangeOptions {
    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "From this time on: 2026-03-02T06:00 (local), the same with Z or +01:00, or 8h (ago).")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Up to, but not including, this time.")
    private @Nullable String until;

    @Option(
            names = "--offsets",
            split = ",",
            paramLabel = "[P@]FROM..TO",
            description = "These offsets of partition P, or of each. TO is not included. Either may be left out.")
    private List<String> offsets = new ArrayList<>();

    Range range() {
        Instant now = Instant.now();
        return new Range(
                since == null ? null : time(since, now, ZoneId.systemDefault()),
                until == null ? null : time(until, now, ZoneId.systemDefault()),
                offsets.stream().map(Range.Span::parse).toList());
    }

    /** Refuses a local time that a change of the clocks skips or repeats. */
    static Instant time(String text, Instant now, ZoneId zone) {
        String time = text.strip().replace(' ', 'T');
        try {
            if (time.matches("\\d{1,6}[smhd]")) {
                return now.minus(Duration.parse((time.endsWith("d") ? "P" : "PT") + time));
            }
            if (time.matches(".*T.*[Z+-].*")) {
                return OffsetDateTime.parse(time).toInstant();
            }
            LocalDateTime local = LocalDateTime.parse(time.contains("T") ? time : time + "T00:00");
            List<ZoneOffset> meanings = zone.getRules().getValidOffsets(local);
            if (meanings.size() != 1) {
                throw new IllegalArgumentException(
                        "the clocks change at '" + text + "' in " + zone + ": add an offset, such as +01:00");
            }
            return local.toInstant(meanings.get(0));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a time like 2026-03-02T06:00, 2026-03-02T05:00Z or 8h", e);
        }
    }
}
