package dev.shapeline.line.plant;

import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.plant.http.HttpLink;
import dev.shapeline.line.plant.link.GateLog;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.plant.link.Standstills;
import dev.shapeline.line.plant.modbus.ModbusLink;
import dev.shapeline.line.plant.mqtt.MqttLink;
import dev.shapeline.line.plant.opcua.OpcUaLink;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.support.TerminalText;
import io.javalin.config.RoutesConfig;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts and stops those links to the plant that the settings turn on. */
public final class Plant implements AutoCloseable {
    private final Service service;
    private final Access access;
    private final Uploads uploads;
    private final Map<String, Link> links = new ConcurrentHashMap<>();
    private final GateLog gate;
    private final Standstills standstills = Standstills.watch();
    private volatile @Nullable LineClient line;

    public Plant(Service service, Access access, Uploads uploads) {
        this.service = service;
        this.access = access;
        this.uploads = uploads;
        gate = new GateLog(service.meters(), service::pipeline);
    }

    /** What the parts were really given. */
    public GateLog gate() {
        return gate;
    }

    /** Adds the routes, which can be called before the broker is up. */
    public void mount(RoutesConfig routes) {
        HttpLink.mount(routes, access, () -> (HttpLink) links.get("http"));
    }

    /** The line's topics must exist. */
    public void open(Cluster cluster) {
        Settings settings = cluster.settings();
        LineClient shared = new LineClient(cluster);
        line = shared;
        gate.open(shared);
        open("modbus", settings.has(Setting.MODBUS_PORT), meters -> new ModbusLink(shared, meters, service));
        open(
                "opcua",
                settings.has(Setting.OPCUA_PORT),
                meters -> new OpcUaLink(cluster, meters, service, gate::totals));
        open("http", access.isOpen(), meters -> new HttpLink(shared, meters, service, uploads));
        open(
                "mqtt",
                settings.has(Setting.MQTT_URL),
                meters -> new MqttLink(shared, meters, () -> service.notReady().isEmpty()));
        open("decisions", settings.isOn(Setting.DECISIONS_ENABLED), meters -> new DecisionsLink(cluster, meters));
    }

    private void open(String name, boolean wanted, Function<LinkMeters, Link> start) {
        if (wanted) {
            LinkMeters meters = new LinkMeters(service.meters(), name, gate, standstills);
            Link link = start.apply(meters);
            links.put(name, link);
            meters.up(link::trouble);
        }
    }

    /** What is wrong now, by link. It never blocks, and may be called at any time. */
    public Map<String, String> troubles() {
        Map<String, String> troubles = new TreeMap<>();
        links.forEach(
                (name, link) -> link.trouble().ifPresent(trouble -> troubles.put(name, TerminalText.line(trouble))));
        gate.trouble().ifPresent(trouble -> troubles.put("gate", TerminalText.line(trouble)));
        return troubles;
    }

    @Override
    public void close() {
        links.values().forEach(Link::close);
        links.clear();
        Optional.ofNullable(line).ifPresent(LineClient::close);
        gate.close();
        standstills.close();
    }
}
