package dev.shapeline.line.sorting;

import java.util.Map;
import org.apache.kafka.streams.state.StoreBuilder;

/** Hands Kafka Streams the one store. Its topic is its log, so it has no changelog and no cache. */
record GalleryStoreBuilder(GalleryStore store) implements StoreBuilder<GalleryStore> {
    @Override
    public GalleryStore build() {
        return store;
    }

    @Override
    public String name() {
        return store.name();
    }

    @Override
    public StoreBuilder<GalleryStore> withCachingEnabled() {
        throw new UnsupportedOperationException("the gallery store has no cache");
    }

    @Override
    public StoreBuilder<GalleryStore> withCachingDisabled() {
        return this;
    }

    @Override
    public StoreBuilder<GalleryStore> withLoggingEnabled(Map<String, String> config) {
        throw new UnsupportedOperationException("the gallery store has no changelog");
    }

    @Override
    public StoreBuilder<GalleryStore> withLoggingDisabled() {
        return this;
    }

    @Override
    public Map<String, String> logConfig() {
        return Map.of();
    }

    @Override
    public boolean loggingEnabled() {
        return false;
    }
}
