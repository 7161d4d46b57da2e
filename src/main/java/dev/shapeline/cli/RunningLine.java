package dev.shapeline.cli;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Setting;
import dev.shapeline.line.kafka.Settings;
import dev.shapeline.line.kafka.embedded.Embedded;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.line.sorting.Service;
import dev.shapeline.line.web.HttpServer;
import dev.shapeline.line.web.StatusRoutes;
import dev.shapeline.line.web.page.LivePage;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The service with its HTTP server and its cluster, started as {@code serve} and {@code demo} both need it. */
record RunningLine(Service service, Cluster cluster, String page) {
    /**
     * Blocks until the service is ready. HTTP answers from the first moment.
     *
     * @param data the folder of an embedded broker and registry, or null to use the cluster in the settings
     */
    static RunningLine start(Lifetime lifetime, Settings settings, MatchSettings matching, @Nullable Path data) {
        LivePage page = new LivePage();
        Service service = new Service(settings, matching, new PageFeed(page));
        HttpServer http = lifetime.start(() ->
                new HttpServer("HTTP", settings.text(Setting.HTTP_HOST), settings.number(Setting.HTTP_PORT), config -> {
                    StatusRoutes.mount(config.routes, service);
                    page.mount(config.routes);
                }));
        Settings reaching = data == null ? settings : embed(lifetime, settings, data);
        Cluster cluster = new Cluster(reaching);
        lifetime.start(() -> cluster);
        lifetime.start(() -> service).start(cluster);
        return new RunningLine(service, cluster, http.url());
    }

    private static Settings embed(Lifetime lifetime, Settings settings, Path data) {
        Embedded embedded = lifetime.start(() -> new Embedded(
                data,
                settings.text(Setting.EMBEDDED_HOST),
                settings.number(Setting.EMBEDDED_BROKER_PORT),
                settings.number(Setting.EMBEDDED_REGISTRY_PORT),
                settings.under(Settings.EMBEDDED_KAFKA)));
        return settings.with(Setting.BOOTSTRAP_SERVERS, embedded.bootstrapServers(), "embedded")
                .with(Setting.SCHEMA_REGISTRY_URL, embedded.registryUrl(), "embedded");
    }

    private record PageFeed(LivePage page) implements Observer {
        @Override
        public void answered(Shape query, Answer answer, @Nullable Shape entry, long latencyMicros) {
            page.record(query, answer, entry, latencyMicros);
        }

        @Override
        public void galleryChanged(long revision, Gallery gallery) {
            page.gallery(revision, gallery);
        }
    }

    /** Says on standard error where everything is. */
    void announce() {
        Settings settings = cluster.settings();
        System.err.println("Ready. Live page: " + page);
        System.err.println("Reach this line with --bootstrap-servers %s --schema-registry %s"
                .formatted(settings.text(Setting.BOOTSTRAP_SERVERS), settings.text(Setting.SCHEMA_REGISTRY_URL)));
    }
}
