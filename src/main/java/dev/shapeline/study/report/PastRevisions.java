package dev.shapeline.study.report;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.watch.store.Revision;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The revisions of the gallery that a shift's answers name. Use it from one thread. */
final class PastRevisions {
    /** Answers come in the order of time, so few revisions are in use at once. */
    private static final int KEPT = 16;

    private final LoadingCache<Long, Revision> kept;
    private @Nullable String fault;

    /** {@code states} throws {@link IllegalArgumentException} for a revision that it cannot rebuild. */
    PastRevisions(LongFunction<GalleryState> states) {
        kept = Caffeine.newBuilder().maximumSize(KEPT).executor(Runnable::run).build(number -> {
            try {
                return new Revision(states.apply(number));
            } catch (IllegalArgumentException e) {
                fault = e.getMessage();
                return new Revision(new GalleryState(number, List.of(), null));
            }
        });
    }

    /** Empty if it cannot be rebuilt. */
    Revision at(long number) {
        return kept.get(number);
    }

    /** Why some revision could not be had, if one could not. */
    Optional<String> fault() {
        return Optional.ofNullable(fault);
    }
}
