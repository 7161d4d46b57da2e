package dev.shapeline.line.sorting;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.parts.FollowedCameras;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The service's meters. Every series exists from the start, so that a rate of zero is not an absence. */
public final class LineMetrics {
    private static final Duration[] BUCKETS = LongStream.of(
                    50,
                    100,
                    250,
                    500,
                    1_000,
                    2_500,
                    5_000,
                    10_000,
                    25_000,
                    50_000,
                    100_000,
                    250_000,
                    1_000_000,
                    10_000_000)
            .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
            .toArray(Duration[]::new);

    /** A quantile is exact only at a bucket's bound, so the times that a camera may lie before its gate are bounds too. */
    private static final Duration[] LATENCY_BUCKETS = Stream.concat(
                    Stream.of(BUCKETS),
                    LongStream.of(
                                    75, 150, 200, 300, 400, 500, 600, 750, 1_250, 1_500, 2_000, 2_500, 3_000, 4_000,
                                    5_000, 7_500)
                            .mapToObj(Duration::ofMillis))
            .sorted()
            .toArray(Duration[]::new);

    private static final Logger LOG = LoggerFactory.getLogger(LineMetrics.class);

    private final MeterRegistry registry;
    private final Map<Verdict, Counter> verdicts = new EnumMap<>(Verdict.class);
    private final Map<DeadLetter.Cause, Counter> deadLetters = new EnumMap<>(DeadLetter.Cause.class);
    private final Counter galleryRejections;
    private final Timer latency;
    private final AtomicLong revision = new AtomicLong();
    private final AtomicLong entries = new AtomicLong();

    private final AtomicLong lag = new AtomicLong();
    private final Counter lost;
    private final Counter unchecked;
    private final UncheckedSizes sizes = new UncheckedSizes();
    private final FollowedCameras cameras;
    private final boolean transactional;
    private volatile boolean answered;

    /** What the calling stream thread has written in its open transaction. */
    @SuppressWarnings("ThreadLocalUsage") // Each service has its own threads.
    private final ThreadLocal<List<Runnable>> uncommitted = ThreadLocal.withInitial(ArrayList::new);

    /** With {@code transactional}, an outcome counts only once its thread has called {@link #committed}. */
    public LineMetrics(MeterRegistry registry, boolean transactional) {
        this.transactional = transactional;
        this.registry = registry;
        cameras = new FollowedCameras(registry);
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict, counter("answers", "Contours answered", "verdict", verdict.name()));
        }
        for (DeadLetter.Cause cause : DeadLetter.Cause.values()) {
            deadLetters.put(cause, counter("dead.letters", "Records that got no answer", "cause", cause.name()));
        }
        galleryRejections = counter("gallery.rejected", "Gallery records, entries and models that were left out");
        unchecked = counter("size.unchecked", "Contours whose size could not be checked");
        lost = counter("contours.lost", "Offsets of the contour topic that were deleted before they were answered");
        gauge("lag.records", "Contours of the whole line past its committed offsets", lag::get);
        latency = timer("latency", "From the timestamp of a contour's record to its answer", LATENCY_BUCKETS);
        gauge("gallery.revision", "The revision in effect", revision::get);
        gauge("gallery.entries", "Entries in the revision in effect", entries::get);
    }

    public FollowedCameras cameras() {
        return cameras;
    }

    Timer stage(String name) {
        return timer("stage", "Time in one node of the topology", BUCKETS, "stage", name);
    }

    void answer(Answer answer, long atRevision, long latencyMicros) {
        answered = true;
        int unsized = sizes.note(answer, atRevision) ? 1 : 0;
        count(() -> {
            requireNonNull(verdicts.get(answer.verdict())).increment();
            unchecked.increment(unsized);
            latency.record(latencyMicros, TimeUnit.MICROSECONDS);
        });
    }

    public boolean hasAnswered() {
        return answered;
    }

    void deadLetter(DeadLetter.Cause cause) {
        count(requireNonNull(deadLetters.get(cause))::increment);
    }

    /** Why parts have lately got no bin for want of a scale, at the revision in effect. */
    public Optional<String> sizeTrouble() {
        return sizes.trouble(revision.get());
    }

    private void count(Runnable outcome) {
        if (transactional) {
            uncommitted.get().add(outcome);
        } else {
            outcome.run();
        }
    }

    public void committed() {
        uncommitted.get().forEach(Runnable::run);
        uncommitted.remove();
    }

    public void aborted() {
        uncommitted.remove();
    }

    /** Counts and reports contours that will never get an outcome, if there are any. */
    public void lost(TopicPartition partition, long offsets) {
        if (offsets > 0) {
            lost.increment((double) offsets);
            LOG.warn(
                    "Lost {} contours of {}: they were deleted before they were answered. Check the topic's retention and the cameras' clocks",
                    offsets,
                    partition);
        }
    }

    public void lag(long records) {
        lag.set(records);
    }

    void galleryRejection() {
        galleryRejections.increment();
    }

    void gallery(long newRevision, int size) {
        revision.set(newRevision);
        entries.set(size);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder("shapeline." + name, value).description(description).register(registry);
    }

    private Counter counter(String name, String description, String... tags) {
        return Counter.builder("shapeline." + name)
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private Timer timer(String name, String description, Duration[] buckets, String... tags) {
        return Timer.builder("shapeline." + name)
                .description(description)
                .tags(tags)
                .serviceLevelObjectives(buckets)
                .register(registry);
    }
}
