package dev.shapeline.cli;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.kafka.embedded.Embedded;
import dev.shapeline.line.plant.Plant;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.Watch;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.HttpServer;
import dev.shapeline.line.web.StatusRoutes;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.line.web.page.LivePage;
import dev.shapeline.line.web.page.PageLine;
import dev.shapeline.line.web.page.PageRoutes;
import dev.shapeline.study.simulate.Conveyor;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The service with its HTTP server and its cluster, started as {@code serve} and {@code demo} both need it. */
record RunningLine(Service service, Cluster cluster, String page) {
    /**
     * Blocks until the service is ready. HTTP answers from the first moment.
     *
     * @param data the folder of an embedded broker and registry, or null to use the cluster in the settings
     */
    static RunningLine start(Started lifetime, Settings settings, MatchSettings matching, @Nullable Path data) {
        LivePage page = new LivePage();
        Service service = new Service(settings, matching, page);
        Conveyor belt = new Conveyor(1);
        // Heaps and flawed parts take longest, and are too rare on a belt to get their code compiled in time.
        Conveyor.Kind[] kinds = Conveyor.Kind.values();
        AtomicInteger made = new AtomicInteger();
        service.warmUp(
                belt.gallery(),
                () -> belt.next(kinds[made.getAndIncrement() % kinds.length]).shape());
        Access access = new Access(settings.text(Setting.HTTP_TOKEN));
        Uploads uploads = new Uploads();
        Optional<Watch> watch =
                settings.isOn(Setting.WATCH_ENABLED) ? Optional.of(new Watch(service.meters())) : Optional.empty();
        Plant plant = new Plant(service, access, uploads);
        page.follow(plant.gate());
        Supplier<Map<String, String>> troubles = () -> {
            Map<String, String> all = new TreeMap<>(plant.troubles());
            watch.ifPresent(running -> all.putAll(running.troubles()));
            all.putAll(service.cameraTroubles());
            service.sizeTrouble().ifPresent(why -> all.put("size", why));
            return all;
        };
        CompletableFuture<Cluster> connected = new CompletableFuture<>();
        PageLine shown = new PageLine(
                settings, page, service, troubles, watch.map(Watch::view).orElse(null), connected);
        HttpServer http = lifetime.start(() -> new HttpServer(
                "HTTP",
                settings.text(Setting.HTTP_HOST),
                settings.number(Setting.HTTP_PORT),
                settings.text(Setting.HTTP_ALLOWED_HOSTS),
                config -> {
                    StatusRoutes.mount(config.routes, service, troubles);
                    plant.mount(config.routes);
                    PageRoutes.mount(config.routes, shown, access, uploads);
                }));
        Settings reaching = data == null ? settings : embed(lifetime, settings, data);
        Cluster cluster = new Cluster(reaching);
        lifetime.start(() -> cluster);
        new TopicSetup(cluster).all();
        connected.complete(cluster);
        // They are closed after the service, so that its last answers still go out.
        lifetime.start(() -> plant).open(cluster);
        watch.ifPresent(running -> lifetime.start(() -> running));
        lifetime.start(() -> service).start(cluster, () -> {
            watch.ifPresent(running -> running.start(cluster));
            // A line that is not taught yet has no parts to be in time for.
            boolean taught = service.pipeline()
                    .filter(now -> !now.gallery().entries().isEmpty())
                    .isPresent();
            if (data != null && taught) {
                new Rehearsal(cluster, matching, service::hasAnswered).run(lifetime);
            }
        });
        return new RunningLine(service, cluster, http.url());
    }

    private static Settings embed(Started lifetime, Settings settings, Path data) {
        Embedded embedded = lifetime.start(() -> new Embedded(
                data,
                settings.text(Setting.EMBEDDED_HOST),
                settings.number(Setting.EMBEDDED_BROKER_PORT),
                settings.number(Setting.EMBEDDED_REGISTRY_PORT),
                settings.under(Settings.EMBEDDED_KAFKA)));
        return settings.with(Setting.BOOTSTRAP_SERVERS, embedded.bootstrapServers(), "embedded")
                .with(Setting.SCHEMA_REGISTRY_URL, embedded.registryUrl(), "embedded");
    }

    /** Says on standard error where everything is. */
    void announce() {
        Settings settings = cluster.settings();
        System.err.println("Ready. Live page: " + page);
        System.err.println("Reach this line with --bootstrap-servers %s --schema-registry %s"
                .formatted(settings.text(Setting.BOOTSTRAP_SERVERS), settings.text(Setting.SCHEMA_REGISTRY_URL)));
    }
}
