package dev.shapeline.line.sorting;

import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.Source;
import org.jspecify.annotations.Nullable;

/**
 * One record of the contour topic, as it came.
 *
 * @param envelope the bytes that key and headers take
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would cost as much as the decoding.
record Received(Source source, long timestamp, long envelope, byte @Nullable [] value) {
    Sighting.Place place() {
        return new Sighting.Place(source.partition(), source.offset(), timestamp);
    }

    long size() {
        return envelope + (value == null ? 0 : value.length);
    }
}
