package dev.shapeline.study.replay;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The contours to replay: those that meet every limit. A start is included and an end is not, so that ranges which meet
 * share no contour.
 *
 * @param since held against the timestamp of the Kafka record, as {@code until} is
 * @param offsets empty for every offset of every partition
 */
public record Range(@Nullable Instant since, @Nullable Instant until, List<Span> offsets) {
    public static final Range ALL = new Range(null, null, List.of());

    /** The offsets of one partition, or with null the same offsets in all of them. */
    public record Span(@Nullable Integer partition, long from, long to) {
        private static final Pattern TEXT = Pattern.compile("(?:(\\d{1,9})@)?(\\d{0,18})(\\.\\.(\\d{0,18}))?");

        /** Reads [PARTITION@]FROM..TO, where either end may be left out, or [PARTITION@]OFFSET. */
        public static Span parse(String text) {
            Matcher parts = TEXT.matcher(text.strip());
            if (!parts.matches() || (parts.group(2).isEmpty() && parts.group(3) == null)) {
                throw new IllegalArgumentException("'" + text + "' is not like 100..200, 2@100.. or 2@117");
            }
            long from = parts.group(2).isEmpty() ? 0 : Long.parseLong(parts.group(2));
            String end = parts.group(4);
            long to = end == null ? from + 1 : end.isEmpty() ? Long.MAX_VALUE : Long.parseLong(end);
            if (to <= from) {
                throw new IllegalArgumentException("'" + text + "' must end after it starts");
            }
            return new Span(parts.group(1) == null ? null : Integer.valueOf(parts.group(1)), from, to);
        }
    }

    public Range {
        if (since != null && until != null && !until.isAfter(since)) {
            throw new IllegalArgumentException("--until must be later than --since");
        }
        boolean shared = offsets.stream().anyMatch(span -> span.partition() == null);
        if (offsets.size()
                > (shared ? 1 : offsets.stream().map(Span::partition).distinct().count())) {
            throw new IllegalArgumentException("--offsets names a partition twice");
        }
        offsets = List.copyOf(offsets);
    }

    /** The offsets wanted of a partition, if any. */
    Optional<Span> span(int partition) {
        return offsets.isEmpty()
                ? Optional.of(new Span(null, 0, Long.MAX_VALUE))
                : offsets.stream()
                        .filter(span -> span.partition() == null || span.partition() == partition)
                        .findFirst();
    }

    boolean holds(int partition, long offset, long timestamp) {
        return (since == null || timestamp >= since.toEpochMilli())
                && (until == null || timestamp < until.toEpochMilli())
                && span(partition)
                        .filter(span -> offset >= span.from() && offset < span.to())
                        .isPresent();
    }
}
