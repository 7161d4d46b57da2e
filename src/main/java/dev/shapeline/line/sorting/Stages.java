package dev.shapeline.line.sorting;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter.Cause;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.sorting.Step.Passed;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The work of the topology's nodes. Each method returns what the next node gets, or throws {@link Refusal}. Shared by
 * all stream threads.
 */
record Stages(Topics topics, GalleryStore store, Host host) {
    /** A query or its answer, with the one revision that all its stages use, so that calibration and entries are of one moment. */
    record AtRevision<T>(Pipeline pipeline, T value) {}

    Contour decode(Received received) {
        int limit = host.limits().input();
        // A compressed record passes the broker's limit at any size.
        if (received.size() > limit) {
            throw new Refusal(
                    Cause.TOO_LARGE, "the record has " + received.size() + " bytes, and the limit is " + limit);
        }
        try {
            return topics.contours().read(received.value());
        } catch (UndecodableException e) {
            throw new Refusal(Cause.UNDECODABLE, String.valueOf(e.getMessage()));
        }
    }

    AtRevision<Query> rectify(Passed<Contour> step) {
        Contour contour = step.result();
        long revision = contour.minGalleryRevision();
        // Deciding with an older gallery could send a part that has just been removed to its old bin.
        Pipeline pipeline = store.atLeast(revision)
                .orElseThrow(
                        () -> new Refusal(Cause.GALLERY_BEHIND, "the gallery has not reached revision " + revision));
        return new AtRevision<>(pipeline, pipeline.rectify(contour.shape(), contour.defect()));
    }

    static AtRevision<Query> resample(Passed<AtRevision<Query>> step) {
        Pipeline pipeline = step.result().pipeline;
        return new AtRevision<>(pipeline, pipeline.resample(step.result().value));
    }

    static AtRevision<Query> describe(Passed<AtRevision<Query>> step) {
        Pipeline pipeline = step.result().pipeline;
        return new AtRevision<>(pipeline, pipeline.describe(step.result().value));
    }

    static AtRevision<Answer> match(Passed<AtRevision<Query>> step) {
        Pipeline pipeline = step.result().pipeline;
        return new AtRevision<>(
                pipeline,
                pipeline.binned(
                        pipeline.match(step.result().value), step.contour().shape()));
    }

    /** An answer as it is written: to the match topic, and to the part topic. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Encoded(byte[] answer, byte[] part) {}

    Encoded encode(Passed<AtRevision<Answer>> step) {
        Pipeline pipeline = step.result().pipeline;
        Answer answer = step.result().value;
        Received received = step.received();
        MatchEvent event =
                MatchEvent.of(answer, step.contour(), received.source(), pipeline.revision(), pipeline.settingsText());
        byte[] value = topics.matches().write(event);
        if (received.envelope() + value.length > host.limits().output()) {
            throw new Refusal(
                    Cause.TOO_LARGE,
                    "the answer would have more than " + host.limits().output() + " bytes");
        }
        long latencyMicros = ChronoUnit.MICROS.between(Instant.ofEpochMilli(received.timestamp()), Instant.now());
        host.observer().answered(event, step.contour().shape(), answer.firstEntry(pipeline.gallery()), latencyMicros);
        host.metrics().answer(answer, pipeline.revision(), Math.max(0, latencyMicros));
        return new Encoded(value, topics.parts().write(event));
    }
}
