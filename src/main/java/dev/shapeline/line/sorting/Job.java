package dev.shapeline.line.sorting;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Source;
import org.jspecify.annotations.Nullable;

/** One record of the contour topic on its way through the topology. Each stage fills in what the next one reads. */
final class Job {
    final Source source;
    final long timestamp;

    /** The bytes that key and headers take. */
    final long envelope;

    final byte @Nullable [] value;

    @Nullable
    Contour contour;

    @Nullable
    Query query;

    @Nullable
    Pipeline pipeline;

    @Nullable
    Answer answer;

    Job(Source source, long timestamp, long envelope, byte @Nullable [] value) {
        this.source = source;
        this.timestamp = timestamp;
        this.envelope = envelope;
        this.value = value;
    }

    long size() {
        return envelope + (value == null ? 0 : value.length);
    }
}
