package dev.shapeline.testing;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.plant.Plant;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.HttpServer;
import dev.shapeline.line.web.StatusRoutes;
import dev.shapeline.line.web.Uploads;

/** A service with its links to the plant and its HTTP server, in this JVM. */
public final class TestPlant implements AutoCloseable {
    public final Service service;
    public final Plant plant;
    private final HttpServer http;

    /** Blocks until the service is ready. */
    public TestPlant(Cluster cluster, MatchSettings matching) {
        Settings settings = cluster.settings();
        service = new Service(settings, matching, Observer.NONE);
        plant = new Plant(service, new Access(settings.text(Setting.HTTP_TOKEN)), new Uploads());
        http = new HttpServer("HTTP", "127.0.0.1", 0, config -> {
            StatusRoutes.mount(config.routes, service, plant::troubles);
            plant.mount(config.routes);
        });
        plant.open(cluster);
        service.start(cluster);
    }

    public TestPlant(Cluster cluster) {
        this(cluster, MatchSettings.of(Profile.PARTS));
    }

    public String url() {
        return http.url();
    }

    @Override
    public void close() {
        service.close();
        plant.close();
        http.close();
    }
}
