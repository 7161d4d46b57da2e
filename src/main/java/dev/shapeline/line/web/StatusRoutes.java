package dev.shapeline.line.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Optional;

/** The probes and the metrics. They only read. */
public final class StatusRoutes {
    private static final String TEXT = "text/plain; charset=utf-8";

    private StatusRoutes() {}

    public static void mount(RoutesConfig routes, Status status) {
        routes.get("/live", ctx -> reply(ctx, status.isLive(), status.isLive() ? "live" : "failed"));
        routes.get("/ready", ctx -> {
            Optional<String> fault = status.notReady();
            reply(ctx, fault.isEmpty(), fault.orElse("ready"));
        });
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

    private static void reply(Context ctx, boolean good, String text) {
        ctx.status(good ? 200 : 503).contentType(TEXT).result(text.stripTrailing() + "\n");
    }
}
