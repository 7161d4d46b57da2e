package dev.shapeline.line.sorting;

import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.TimestampWindow;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What the topology needs of the application that runs it.
 *
 * @param galleryWait how long a contour may wait for the log to reach its minimum revision
 * @param indexing indexes the gallery's revisions, one at a time
 * @param doubts is told why, when the gallery has fallen into doubt and nothing more will be decided
 * @param timestamps those that a topic of outcomes takes
 * @param resumes whether Kafka Streams goes on from the oldest contour when its offset is gone; if not, the application's
 *     auto.offset.reset applies
 */
public record Host(
        RecordLimits limits,
        Duration galleryWait,
        LineMetrics metrics,
        Observer observer,
        Executor indexing,
        Consumer<String> doubts,
        Function<Topic<?, ?>, TimestampWindow> timestamps,
        boolean resumes) {
    public Host {
        observer = Observer.guarded(observer);
    }

    /** For an application that only runs the topology. The gallery is indexed on the thread that reads it. */
    public static Host plain(Settings settings, MeterRegistry meters) {
        return new Host(
                RecordLimits.of(settings),
                settings.millis(Setting.GALLERY_WAIT_MS),
                new LineMetrics(meters, false),
                Observer.NONE,
                Runnable::run,
                doubt -> {},
                topic -> TimestampWindow.ANY,
                false);
    }
}
