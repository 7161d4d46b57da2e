package dev.shapeline.line.web.page;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.WatchView;
import dev.shapeline.line.web.Status;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The running line, as far as the page's routes need it. HTTP is up before the broker is, so some of it comes later.
 *
 * @param troubles what is wrong beside the sorting, by a short name
 * @param watch null when it is switched off
 * @param cluster completes once the line's topics exist
 */
public record PageLine(
        Settings settings,
        LivePage live,
        Status status,
        Supplier<Map<String, String>> troubles,
        @Nullable WatchView watch,
        CompletableFuture<Cluster> cluster) {
    Pipeline pipeline() {
        return live.pipeline().orElseThrow(() -> unavailable("the gallery has not been restored yet"));
    }

    /** What comes with the cluster, without waiting for it. */
    static <T> T started(CompletableFuture<T> later) {
        return Optional.ofNullable(later.getNow(null)).orElseThrow(() -> unavailable("the service is still starting"));
    }

    /** Empty while it is off, or would still give too little. */
    Optional<WatchView> loadedWatch() {
        return Optional.ofNullable(watch).filter(WatchView::isLoaded);
    }

    WatchView requireWatch() {
        return loadedWatch()
                .orElseThrow(() -> unavailable(
                        watch == null ? "the watch is switched off" : "the watch is still reading its topics"));
    }

    private static HttpResponseException unavailable(String why) {
        return new HttpResponseException(HttpStatus.SERVICE_UNAVAILABLE.getCode(), why);
    }
}
