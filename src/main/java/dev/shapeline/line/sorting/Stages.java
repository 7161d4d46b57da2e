package dev.shapeline.line.sorting;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.kafka.RecordLimits;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.line.kafka.wire.Contour;
import dev.shapeline.line.kafka.wire.DeadLetter.Cause;
import dev.shapeline.line.kafka.wire.EventReader;
import dev.shapeline.line.kafka.wire.EventWriter;
import dev.shapeline.line.kafka.wire.MatchEvent;
import dev.shapeline.line.kafka.wire.UndecodableException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The work of the topology's nodes. Each method returns what the next node gets, or throws {@link Refusal}. Shared by
 * all stream threads.
 */
final class Stages {
    private final Matcher matcher;
    private final String settings;
    private final EventReader<Contour> contours;
    private final EventWriter<MatchEvent> answers;
    private final RecordLimits limits;
    private final LineMetrics metrics;
    private final Observer observer;

    Stages(
            Matcher matcher,
            EventReader<Contour> contours,
            EventWriter<MatchEvent> answers,
            RecordLimits limits,
            LineMetrics metrics,
            Observer observer) {
        this.matcher = matcher;
        this.settings = matcher.settings().text();
        this.contours = contours;
        this.answers = answers;
        this.limits = limits;
        this.metrics = metrics;
        this.observer = observer;
    }

    Job decode(Job job) {
        // A compressed record passes the broker's limit at any size.
        if (job.size() > limits.input()) {
            throw new Refusal(
                    Cause.TOO_LARGE, "the record has " + job.size() + " bytes, and the limit is " + limits.input());
        }
        try {
            job.contour = contours.read(job.value);
        } catch (UndecodableException e) {
            throw new Refusal(Cause.UNDECODABLE, String.valueOf(e.getMessage()));
        }
        return job;
    }

    Job resample(Job job) {
        job.query = requireNonNull(job.contour).resample(matcher);
        return job;
    }

    Job describe(Job job) {
        job.query = matcher.describe(requireNonNull(job.query));
        return job;
    }

    Job match(Job job, GalleryStore store) {
        long revision = requireNonNull(job.contour).minGalleryRevision();
        // Deciding with an older gallery could send a part that has just been removed to its old bin.
        return decide(
                job,
                store.atLeast(revision)
                        .orElseThrow(() ->
                                new Refusal(Cause.GALLERY_BEHIND, "the gallery has not reached revision " + revision)));
    }

    Job decide(Job job, IndexedGallery gallery) {
        job.gallery = gallery;
        job.answer = matcher.match(requireNonNull(job.query), gallery.snapshot());
        return job;
    }

    byte[] encode(Job job) {
        Contour contour = requireNonNull(job.contour);
        Answer answer = requireNonNull(job.answer);
        IndexedGallery gallery = requireNonNull(job.gallery);
        byte[] value = answers.write(MatchEvent.of(answer, contour, job.source, gallery.revision(), settings));
        if (job.envelope + value.length > limits.output()) {
            throw new Refusal(Cause.TOO_LARGE, "the answer would have more than " + limits.output() + " bytes");
        }
        long latencyMicros = Math.max(0, ChronoUnit.MICROS.between(Instant.ofEpochMilli(job.timestamp), Instant.now()));
        Specimen entry = answer.candidates().isEmpty()
                ? null
                : gallery.entries().get(answer.candidates().get(0).entryId());
        observer.answered(contour.shape(), answer, entry == null ? null : entry.shape(), latencyMicros);
        metrics.answer(answer.verdict(), latencyMicros);
        return value;
    }
}
