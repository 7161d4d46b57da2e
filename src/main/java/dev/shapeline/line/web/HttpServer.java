package dev.shapeline.line.web;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import java.util.function.Consumer;

/** A running Javalin server. */
public final class HttpServer implements AutoCloseable {
    private final Javalin javalin;
    private final String host;

    /**
     * Starts serving.
     *
     * @param purpose what an error calls this server
     * @param port 0 for a free one
     */
    public HttpServer(String purpose, String host, int port, Consumer<JavalinConfig> routes) {
        this(purpose, host, port, "", routes);
    }

    /** The same, with the names by which it may also be asked: see {@link OtherSites#byName}. */
    public HttpServer(String purpose, String host, int port, String names, Consumer<JavalinConfig> routes) {
        Ports.requireFree(purpose, host, port);
        this.host = host;
        this.javalin = Javalin.create(config -> {
                    config.startup.showJavalinBanner = false;
                    config.startup.showOldJavalinVersionWarning = false;
                    config.startup.startupWatcherEnabled = false;
                    config.routes.before(OtherSites.byName(host, names));
                    routes.accept(config);
                })
                .start(host, port);
    }

    public String url() {
        return "http://" + Ports.address(host, javalin.port());
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
