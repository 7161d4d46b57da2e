package dev.shapeline.study.replay;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a replay met. Safe to share between threads. */
public final class ReplayCounts {
    /** Recordings store these by name. */
    public enum Kind {
        CONTOURS("contours"),
        REPLAYED("replayed"),
        IDENTICAL("identical to the record"),
        DIFFERENT("different from the record"),
        SAME_DECISION("decided alike by another version"),
        OTHER_DECISION("decided otherwise by another version"),
        UNANSWERED("with no recorded answer"),
        UNDECODABLE("undecodable"),
        FAILED("failed"),
        REPEATED("sent twice"),
        EXPIRED("expired offsets"),
        MARKERS("transaction markers and aborted records"),
        DUPLICATE_ANSWERS("duplicate answers"),
        UNDECODABLE_ANSWERS("undecodable answers"),
        UNDECODABLE_GALLERY("undecodable gallery records");

        private final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    private final Map<Kind, Long> counts = new ConcurrentHashMap<>();

    void add(Kind kind, long count) {
        counts.merge(kind, count, Long::sum);
    }

    public long get(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    /** One line with the number of contours, and every other count that is not zero. */
    @Override
    public String toString() {
        return Stream.of(Kind.values())
                .filter(kind -> kind == Kind.CONTOURS || get(kind) > 0)
                .map(kind -> kind.words + ": " + get(kind))
                .collect(Collectors.joining(", "));
    }
}
