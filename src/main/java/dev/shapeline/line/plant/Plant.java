package dev.shapeline.line.plant;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.line.Companion;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.Intake;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.plant.gate.LinkMeters;
import dev.shapeline.line.plant.gate.LiveOutcomes;
import dev.shapeline.line.plant.gate.Replies;
import dev.shapeline.line.plant.http.PartRoutes;
import dev.shapeline.line.plant.modbus.ModbusLink;
import dev.shapeline.line.plant.modbus.ModbusServer;
import dev.shapeline.line.plant.mqtt.MqttLink;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.support.TerminalText;
import io.javalin.config.RoutesConfig;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts and stops those links to the plant that the settings turn on. */
public final class Plant implements Companion {
    private final Settings settings;
    private final Service service;
    private final boolean http;
    private final PartRoutes routes;
    private final Map<String, Supplier<Optional<String>>> links = new ConcurrentSkipListMap<>();

    /** Last started first. */
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    private volatile @Nullable Feed live;

    public Plant(Settings settings, Service service, Access access, Uploads uploads) {
        this.settings = settings;
        this.service = service;
        http = access.isOpen();
        routes = new PartRoutes(service, access, uploads);
    }

    @Override
    public void mount(RoutesConfig config) {
        routes.mount(config);
    }

    @Override
    public void connect(Cluster cluster) {
        Replies replies = new Replies();
        if (settings.has(Setting.MODBUS_PORT)) {
            ModbusLink modbus = modbus(cluster);
            follow(LiveOutcomes.feed(cluster, replies, modbus::add, modbus::tick));
        } else if (http) {
            follow(LiveOutcomes.feed(cluster, replies, outcome -> {}, () -> {}));
        }
        if (http || settings.has(Setting.MQTT_URL)) {
            Intake intake = new Intake(cluster);
            closers.push(intake::close);
            if (http) {
                routes.open(intake, replies);
            }
            if (settings.has(Setting.MQTT_URL)) {
                LinkMeters meters = new LinkMeters(service.meters(), "mqtt");
                MqttLink mqtt = new MqttLink(cluster, intake, meters, this::isSorting);
                add(meters, mqtt::trouble, mqtt::close);
            }
        }
        if (settings.isOn(Setting.DECISIONS_ENABLED)) {
            LinkMeters meters = new LinkMeters(service.meters(), "decisions");
            Feed decisions = DecisionTopic.feed(cluster, meters);
            add(meters, decisions::fault, decisions::close);
        }
    }

    private ModbusLink modbus(Cluster cluster) {
        LinkMeters meters = new LinkMeters(service.meters(), "modbus");
        ModbusLink link = new ModbusLink(
                settings,
                meters,
                () -> isSorting() && liveFault().isEmpty(),
                () -> service.pipeline()
                        .map(pipeline -> pipeline.gallery().recipes())
                        .orElse(Recipes.NONE),
                name -> changeOver(cluster, name));
        ModbusServer server =
                new ModbusServer(settings.text(Setting.MODBUS_HOST), settings.number(Setting.MODBUS_PORT), link);
        add(meters, () -> liveFault().or(link::trouble), server::close);
        return link;
    }

    private void changeOver(Cluster cluster, String recipe) {
        MatchSettings matching =
                service.pipeline().map(Pipeline::settings).orElseGet(() -> settings.matching(Map.of()));
        long revision = GalleryClient.of(cluster)
                .change(RecipePlans.use(recipe, null), matching, false, null, note -> note + ", by Modbus")
                .revision();
        if (service.pipeline(revision).isEmpty()) {
            throw new ClusterException("it is written, but has not reached this instance");
        }
    }

    private void follow(Feed feed) {
        live = feed;
        closers.push(feed::close);
    }

    private Optional<String> liveFault() {
        Feed feed = live;
        return feed == null ? Optional.of("starting") : feed.fault();
    }

    private boolean isSorting() {
        return service.notReady().isEmpty();
    }

    private void add(LinkMeters meters, Supplier<Optional<String>> trouble, Runnable close) {
        closers.push(close);
        links.put(meters.link(), trouble);
        meters.up(trouble);
    }

    @Override
    public Map<String, String> troubles() {
        Map<String, String> troubles = new TreeMap<>();
        links.forEach((name, link) -> link.get().ifPresent(trouble -> troubles.put(name, TerminalText.line(trouble))));
        return troubles;
    }

    @Override
    public void close() {
        for (Runnable close = closers.poll(); close != null; close = closers.poll()) {
            close.run();
        }
    }
}
