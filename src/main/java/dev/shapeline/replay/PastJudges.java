package dev.shapeline.replay;

import dev.shapeline.match.MatchSettings;
import dev.shapeline.match.Matcher;
import dev.shapeline.stream.GalleryIndexer;
import dev.shapeline.wire.MatchEvent;
import java.util.function.Consumer;
import org.apache.kafka.common.cache.Cache;
import org.apache.kafka.common.cache.LRUCache;

/**
 * Rebuilds the gallery and the settings that a recorded answer names. It keeps a few, since the instances of a line pass
 * from one revision to the next at slightly different times. Safe to share between threads.
 */
final class PastJudges {
    private static final int KEPT = 4;

    private record Key(long revision, String settings) {}

    private record Builder(Matcher matcher, GalleryIndexer indexer) {}

    private final GalleryHistory history;
    private final Consumer<String> warnings;
    private final Cache<Key, Judge> judges = new LRUCache<>(KEPT);
    private final Cache<String, Builder> builders = new LRUCache<>(KEPT);

    PastJudges(GalleryHistory history, Consumer<String> warnings) {
        this.history = history;
        this.warnings = warnings;
    }

    /** Throws {@link IllegalStateException} when the log lacks the revision, or this version a setting. */
    synchronized Judge of(MatchEvent recorded) {
        Key key = new Key(recorded.galleryRevision(), recorded.settings());
        Judge judge = judges.get(key);
        if (judge == null) {
            try {
                Builder builder = builder(key.settings());
                judge = new Judge(
                        builder.matcher(), key.settings(), builder.indexer().index(history.at(key.revision())));
            } catch (IllegalArgumentException e) {
                throw new IllegalStateException(
                        "cannot rebuild what decided " + recorded.source().place() + ": " + e.getMessage(), e);
            }
            judges.put(key, judge);
        }
        return judge;
    }

    private Builder builder(String settings) {
        Builder builder = builders.get(settings);
        if (builder == null) {
            Matcher matcher = new Matcher(MatchSettings.parse(settings));
            builder = new Builder(matcher, new GalleryIndexer(matcher, warnings));
            builders.put(settings, builder);
        }
        return builder;
    }
}
