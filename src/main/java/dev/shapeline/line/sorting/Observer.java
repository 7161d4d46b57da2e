package dev.shapeline.line.sorting;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.MatchEvent;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Watches the service work. Calls come from the service's own threads, and must not block. An answer
 * is seen before it is committed, so nothing that moves a part may depend on it.
 */
public interface Observer {
    Observer NONE = new Observer() {};

    /**
     * A contour has been answered.
     *
     * @param entry the first candidate
     * @param latencyMicros since the timestamp of the contour's record; negative when that lies ahead
     */
    default void answered(MatchEvent event, Shape query, @Nullable Shape entry, long latencyMicros) {}

    /** A part that was seen more than once has been decided. Its contours were answered as views, perhaps by another instance. */
    default void decided(MatchEvent part, long latencyMicros) {}

    /** A record gets a dead letter instead of an answer. */
    default void deadLetter(String reason) {}

    /** Another revision has taken effect. */
    default void galleryChanged(Pipeline pipeline) {}

    /** The same observer, whose faults cost no answer. The first is logged. */
    static Observer guarded(Observer observer) {
        return new Observer() {
            private final AtomicBoolean reported = new AtomicBoolean();

            @Override
            public void answered(MatchEvent event, Shape query, @Nullable Shape entry, long latencyMicros) {
                guard(() -> observer.answered(event, query, entry, latencyMicros));
            }

            @Override
            public void decided(MatchEvent part, long latencyMicros) {
                guard(() -> observer.decided(part, latencyMicros));
            }

            @Override
            public void galleryChanged(Pipeline pipeline) {
                guard(() -> observer.galleryChanged(pipeline));
            }

            @Override
            public void deadLetter(String reason) {
                guard(() -> observer.deadLetter(reason));
            }

            private void guard(Runnable call) {
                try {
                    call.run();
                } catch (RuntimeException | StackOverflowError | AssertionError e) {
                    if (!reported.getAndSet(true)) {
                        LoggerFactory.getLogger(Observer.class).warn("The live page has failed; sorting goes on", e);
                    }
                }
            }
        };
    }
}
