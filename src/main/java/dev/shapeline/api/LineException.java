package dev.shapeline.api;

import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.registry.RegistryException;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** A line's broker, registry or service did not do what was asked, or not in time. Turn away any part that waits for it. */
public final class LineException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LineException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Does something with a line, and keeps the inner classes of its faults from the caller. */
    static <T> T during(Supplier<T> work) {
        try {
            return Inputs.checked(work);
        } catch (ClusterException | RegistryException | GalleryClient.StaleException | KafkaException e) {
            throw new LineException(String.valueOf(e.getMessage()), e);
        }
    }
}
