package dev.shapeline.line.watch.unknown;

import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.store.AnsweredPart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parts that were turned away and fit the first of them. One that has a single part is not shown. Stored. */
final class Group {
    private static final int IDS = 100;

    /** Enough to find a typical part, and few enough to fit each to all others. */
    private static final int SAMPLES = 15;

    String name = "";
    double[] descriptor = {};

    /** The size of its {@link FirstPart} in the store. */
    int bytes;

    long count;

    /** When its last part arrived, by the watch's clock. */
    long heard;

    /** The newest revision of the gallery that is known to turn its parts away. */
    long refusedAt;

    boolean unpublished;

    private long firstSeen = Long.MAX_VALUE;
    private long lastSeen;
    private final List<String> ids = new ArrayList<>();
    private final List<UnknownGroup.Sample> samples = new ArrayList<>();
    private @Nullable String relative;
    private @Nullable Cause cause;

    void add(AnsweredPart part, long now) {
        count++;
        heard = now;
        refusedAt = part.revision();
        unpublished = shown();
        firstSeen = Math.min(firstSeen, part.time());
        lastSeen = Math.max(lastSeen, part.time());
        relative = part.label();
        cause = part.cause();
        append(ids, part.id(), IDS);
        append(samples, part.sample(), SAMPLES);
    }

    boolean shown() {
        return count > 1;
    }

    UnknownGroup event(Shape picture) {
        return new UnknownGroup(
                name,
                count,
                Instant.ofEpochMilli(firstSeen),
                Instant.ofEpochMilli(lastSeen),
                List.copyOf(ids),
                List.copyOf(samples),
                relative,
                cause == null ? null : cause.name(),
                picture.outline(),
                picture.holes(),
                picture.mmPerUnit());
    }

    private static <T> void append(List<T> latest, T item, int most) {
        latest.add(item);
        if (latest.size() > most) {
            latest.remove(0);
        }
    }
}
