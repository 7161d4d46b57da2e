package dev.shapeline.line.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The probes and the metrics. They only read. */
public final class StatusRoutes {
    private static final String TEXT = "text/plain; charset=utf-8";

    private StatusRoutes() {}

    /** {@code troubles}: what is wrong beside the sorting, by name. */
    public static void mount(RoutesConfig routes, Status status, Supplier<Map<String, String>> troubles) {
        routes.get("/live", ctx -> reply(ctx, status.isLive(), status.isLive() ? "live" : "failed"));
        routes.get("/ready", ctx -> {
            Optional<String> fault = status.notReady();
            reply(ctx, fault.isEmpty(), fault.orElse("ready") + lines(troubles.get()));
        });
        Handler health = ctx -> {
            Optional<String> fault = status.notReady();
            Map<String, String> now = troubles.get();
            reply(
                    ctx,
                    fault.isEmpty() && now.isEmpty(),
                    fault.orElse(now.isEmpty() ? "healthy" : "sorting") + lines(now));
        };
        routes.get("/health", health).head("/health", health);
        routes.get("/topology", ctx -> {
            Optional<String> topology = status.topology();
            reply(ctx, topology.isPresent(), topology.orElse("starting"));
        });
        routes.get(
                "/metrics",
                ctx -> ctx.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(status.metrics()));
        // Javalin would otherwise answer HEAD with 200 whatever the state.
        routes.head("/live", ctx -> reply(ctx, status.isLive(), ""));
        routes.head("/ready", ctx -> reply(ctx, status.notReady().isEmpty(), ""));
    }

    private static String lines(Map<String, String> troubles) {
        return troubles.entrySet().stream()
                .map(trouble -> "\n" + trouble.getKey() + ": " + trouble.getValue())
                .collect(Collectors.joining());
    }

    private static void reply(Context ctx, boolean good, String text) {
        ctx.status(good ? 200 : 503).contentType(TEXT).result(text.stripTrailing() + "\n");
    }
}
