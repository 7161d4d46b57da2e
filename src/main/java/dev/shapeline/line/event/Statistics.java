package dev.shapeline.line.event;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event of the statistics topic: one label and camera in one window. schemas/statistics.avsc describes the fields. */
public record Statistics(
        @Nullable String label,
        @Nullable String camera,
        Instant start,
        Instant end,
        Map<String, Long> verdicts,
        Map<String, Long> causes,
        @Nullable Quantity deviation,
        List<Quantity> measures) {
    /** A part is this long on its way to the watch at most, so that a window that ended earlier gets no more. */
    private static final long GRACE_MS = 10_000;

    /** How long a window of this length stays open after its end, unless a later part closes it. */
    public static long graceMs(long windowMs) {
        return Math.min(GRACE_MS, windowMs);
    }

    /** The values of the deviation or of a measure, with its limits. */
    public record Quantity(
            String name,
            long count,
            double mean,
            double spread,
            double least,
            double most,
            @Nullable Double min,
            @Nullable Double max,
            @Nullable Double cpk,
            @Nullable Double ppk) {}
}
