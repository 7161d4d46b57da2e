package dev.shapeline.line.sorting;

import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter.Cause;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.sorting.Step.Passed;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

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

    /** A contour's answer; and what its part's decision needs of it, unless it is a part by itself. */
    record Matched(Answer answer, @Nullable Sighting sighting) {}

    static AtRevision<Matched> match(Passed<AtRevision<Query>> step) {
        Pipeline pipeline = step.result().pipeline;
        Query query = step.result().value;
        Shape contour = step.contour().shape();
        Answer answer = pipeline.binned(pipeline.match(query), contour);
        return new AtRevision<>(
                pipeline,
                new Matched(
                        answer,
                        Sighting.of(
                                pipeline,
                                () -> query,
                                contour,
                                answer,
                                step.received().place())));
    }

    /**
     * An answer as it is written.
     *
     * @param onward for the part topic, or with a sighting for the nodes that gather those
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Encoded(byte[] answer, @Nullable Sighting sighting, byte[] onward) {}

    Encoded encode(Passed<AtRevision<Matched>> step) {
        Pipeline pipeline = step.result().pipeline;
        Answer answer = step.result().value.answer();
        Sighting sighting = step.result().value.sighting();
        Received received = step.received();
        MatchEvent alone =
                MatchEvent.of(answer, step.contour(), received.source(), pipeline.revision(), pipeline.settingsText());
        MatchEvent event = sighting == null ? alone : alone.asViewOf(sighting.whole());
        byte[] value = topics.matches().write(event);
        byte[] onward = sighting == null ? topics.parts().write(event) : StoredFormat.write(sighting);
        int limit = host.limits().output();
        // All views of a part are stored in one record.
        if (received.envelope() + value.length > limit
                || (sighting != null && onward.length > limit / Station.MOST_CAMERAS)) {
            throw new Refusal(
                    Cause.TOO_LARGE,
                    "the answer would have more than " + (sighting == null ? limit : limit / Station.MOST_CAMERAS)
                            + " bytes");
        }
        long latencyMicros = microsSince(received.timestamp());
        host.observer().answered(event, step.contour().shape(), answer.firstEntry(pipeline.gallery()), latencyMicros);
        host.metrics().answer(answer, pipeline.revision(), Math.max(0, latencyMicros));
        return new Encoded(value, sighting, onward);
    }

    /** Null for a record that is a part by itself, as one is taken to be that cannot be decoded. */
    @Nullable
    Sighting sighting(Step.Refused<?> refused) {
        Contour contour = refused.contour();
        Pipeline pipeline = contour == null ? null : store.current().orElse(null);
        return contour == null || pipeline == null
                ? null
                : Sighting.unanswered(
                        pipeline,
                        contour.shape(),
                        String.valueOf(refused.refusal().getMessage()),
                        refused.received().place());
    }

    static long microsSince(long time) {
        return ChronoUnit.MICROS.between(Instant.ofEpochMilli(time), Instant.now());
    }
}
