package dev.shapeline.study.replay;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.line.kafka.wire.MatchEvent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.cache.Cache;
import org.apache.kafka.common.cache.LRUCache;

/**
 * Rebuilds the gallery and the settings that a recorded answer names. It keeps the last ones used, since a partition that
 * lagged met other revisions than its neighbours did. Safe to share between threads.
 */
final class PastPipelines {
    private static final int FEWEST_KEPT = 4;
    private static final int MOST_KEPT = 64;
    private static final int ENTRIES_KEPT = 100_000;

    private record Key(long revision, String settings) {}

    private record Builder(Matcher matcher, GalleryIndexer indexer) {}

    private final GalleryHistory history;
    private final Consumer<String> warnings;
    private final Map<Key, Judge> judges = new LinkedHashMap<>(MOST_KEPT, 0.75f, true);
    private final Cache<String, Builder> builders = new LRUCache<>(FEWEST_KEPT);

    PastPipelines(GalleryHistory history, Consumer<String> warnings) {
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
            while (judges.size() > MOST_KEPT || (judges.size() > FEWEST_KEPT && entriesKept() > ENTRIES_KEPT)) {
                judges.remove(judges.keySet().iterator().next());
            }
        }
        return judge;
    }

    private long entriesKept() {
        return judges.values().stream()
                .mapToLong(judge -> judge.gallery().entries().size())
                .sum();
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
