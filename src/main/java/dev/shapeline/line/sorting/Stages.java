package dev.shapeline.line.sorting;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter.Cause;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.settings.RecordLimits;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The work of the topology's nodes. Each method returns what the next node gets, or throws {@link Refusal}. Shared by
 * all stream threads.
 */
public final class Stages {

    private final EventReader<Contour> contours;
    private final EventWriter<MatchEvent> answers;
    private final RecordLimits limits;
    private final LineMetrics metrics;
    private final Observer observer;

    public Stages(
            EventReader<Contour> contours,
            EventWriter<MatchEvent> answers,
            RecordLimits limits,
            LineMetrics metrics,
            Observer observer) {

        this.contours = contours;
        this.answers = answers;
        this.limits = limits;
        this.metrics = metrics;
        this.observer = Observer.guarded(observer);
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

    /** Takes the revision that all later stages use, so that calibration and entries are of one moment. */
    Job rectify(Job job, GalleryStore store) {
        Contour contour = requireNonNull(job.contour);
        long revision = contour.minGalleryRevision();
        // Deciding with an older gallery could send a part that has just been removed to its old bin.
        job.pipeline = store.atLeast(revision)
                .orElseThrow(
                        () -> new Refusal(Cause.GALLERY_BEHIND, "the gallery has not reached revision " + revision));
        job.query = job.pipeline.rectify(contour.shape(), contour.defect());
        return job;
    }

    Job resample(Job job) {
        job.query = requireNonNull(job.pipeline).resample(requireNonNull(job.query));
        return job;
    }

    Job describe(Job job) {
        job.query = requireNonNull(job.pipeline).describe(requireNonNull(job.query));
        return job;
    }

    Job match(Job job) {
        Pipeline pipeline = requireNonNull(job.pipeline);
        job.answer = pipeline.binned(
                pipeline.match(requireNonNull(job.query)),
                requireNonNull(job.contour).shape());
        return job;
    }

    byte[] encode(Job job) {
        Contour contour = requireNonNull(job.contour);
        Answer answer = requireNonNull(job.answer);
        Pipeline pipeline = requireNonNull(job.pipeline);
        MatchEvent event = MatchEvent.of(answer, contour, job.source, pipeline.revision(), pipeline.settingsText());
        byte[] value = answers.write(event);
        if (job.envelope + value.length > limits.output()) {
            throw new Refusal(Cause.TOO_LARGE, "the answer would have more than " + limits.output() + " bytes");
        }
        long latencyMicros = ChronoUnit.MICROS.between(Instant.ofEpochMilli(job.timestamp), Instant.now());
        observer.answered(event, contour.shape(), answer.firstEntry(pipeline.gallery()), latencyMicros);
        pipeline.uncheckedSize(answer).ifPresent(metrics::uncheckedSize);
        metrics.answer(answer.verdict(), Math.max(0, latencyMicros));
        return value;
    }
}
