package dev.shapeline.study.report;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Measure;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.line.kafka.wire.MatchEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What an answer's label had been taught at the revision that gave it. Use it from one thread. */
final class PastTeaching {
    private static final int REVISIONS_KEPT = 16;
    private static final int ENTRIES_KEPT = 20_000;

    /**
     * The teaching behind one answer.
     *
     * @param measures the entry's own first, and then those of the label's other samples
     * @param setup changes when the label's samples, the camera's calibration or the settings do
     */
    record Taught(List<Measure> measures, int setup) {
        Optional<Measure> named(String name) {
            return measures.stream().filter(one -> one.name().equals(name)).findFirst();
        }
    }

    private record Key(long revision, String entryId, String label, String camera, String settings) {}

    private final LoadingCache<Long, Optional<GalleryState>> states;
    private final LoadingCache<Key, Taught> taught = Caffeine.newBuilder()
            .maximumSize(ENTRIES_KEPT)
            .executor(Runnable::run)
            .build(this::find);
    private @Nullable String fault;

    /** {@code revisions} throws {@link IllegalArgumentException} for one that it cannot rebuild. */
    PastTeaching(LongFunction<GalleryState> revisions) {
        states = Caffeine.newBuilder()
                .maximumSize(REVISIONS_KEPT)
                .executor(Runnable::run)
                .build(revision -> {
                    try {
                        return Optional.of(revisions.apply(revision));
                    } catch (IllegalArgumentException e) {
                        fault = e.getMessage();
                        return Optional.empty();
                    }
                });
    }

    /** Of an answer that has a candidate. */
    Taught of(MatchEvent event) {
        Candidate first = event.answer().candidates().get(0);
        return taught.get(new Key(
                event.galleryRevision(),
                first.entryId(),
                first.label(),
                requireNonNullElse(event.camera(), ""),
                event.settings()));
    }

    /** Why some revision could not be had, if one could not. */
    Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    private Taught find(Key key) {
        Optional<GalleryState> state = states.get(key.revision);
        List<Shape> samples = state.stream()
                .flatMap(one -> one.entries().stream())
                .filter(entry -> entry.labelOrId().equals(key.label))
                .sorted(Comparator.comparing((Shape entry) -> !entry.id().equals(key.entryId))
                        .thenComparing(Shape::id))
                .toList();
        return new Taught(
                samples.stream()
                        .flatMap(entry -> entry.teaching().measures().stream())
                        .toList(),
                Objects.hash(Set.copyOf(samples), state.map(one -> one.cameras().get(key.camera)), key.settings));
    }
}
