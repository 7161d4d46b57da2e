package dev.shapeline.study.replay;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.client.History;
import dev.shapeline.line.event.MatchEvent;
import java.util.function.Consumer;

/**
 * Rebuilds the gallery and the settings that a recorded answer names. It keeps the last ones used, since a partition that
 * lagged met other revisions than its neighbours did. Safe to share between threads.
 */
final class PastPipelines {
    /** From 4 to 64 pipelines are kept, by the size of their galleries. */
    private static final int ENTRIES_KEPT = 100_000;

    private static final int FEWEST_KEPT = 4;
    private static final int MOST_KEPT = 64;

    private record Key(long revision, String settings) {}

    private final LoadingCache<Key, Pipeline> pipelines;

    PastPipelines(History history, Consumer<String> warnings) {
        LoadingCache<String, GalleryIndexer> indexers = Caffeine.newBuilder()
                .maximumSize(FEWEST_KEPT)
                .executor(Runnable::run)
                .build(settings -> new GalleryIndexer(MatchSettings.parse(settings), warnings));
        pipelines = Caffeine.newBuilder()
                .maximumWeight(ENTRIES_KEPT)
                .executor(Runnable::run)
                .weigher((Key key, Pipeline pipeline) -> Math.max(
                        ENTRIES_KEPT / MOST_KEPT,
                        Math.min(
                                ENTRIES_KEPT / FEWEST_KEPT,
                                pipeline.gallery().entries().size())))
                .build(key -> indexers.get(key.settings()).index(history.at(key.revision())));
    }

    /** Throws {@link IllegalStateException} when the log lacks the revision, or this version a setting. */
    synchronized Pipeline of(MatchEvent recorded) {
        try {
            return pipelines.get(new Key(recorded.galleryRevision(), recorded.settings()));
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException(
                    "cannot rebuild what decided " + recorded.source().place() + ": " + e.getMessage(), e);
        }
    }
}
