package dev.shapeline.line.plant.opcua;

import dev.shapeline.line.event.Totals;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.plant.plc.PlcResults;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import java.util.Optional;
import java.util.function.Supplier;

/** The line's results and state, as the nodes and events of an OPC UA server. */
public final class OpcUaLink implements Link {
    private final UaServer server;
    private final PlcResults results;
    private final Sampler sampler;

    /** Starts listening, or throws with a message that names the setting or the address. */
    public OpcUaLink(Cluster cluster, LinkMeters meters, Service service, Supplier<Totals.Gate> counts) {
        Settings settings = cluster.settings();
        Connections connections = new Connections();
        server = new UaServer(settings, connections);
        results = new PlcResults(
                new PlcResults.Options(
                        "opcua",
                        "OPC UA",
                        settings.number(Setting.OPCUA_QUEUE),
                        settings.isOn(Setting.OPCUA_CHANGEOVER)),
                cluster,
                service,
                meters);
        LineNamespace namespace = new LineNamespace(server.milo(), results, connections, counts);
        namespace.startup();
        results.subscribe(new ResultEvents(server.milo(), namespace.nodes(), connections));
        sampler = new Sampler(server.milo(), namespace);
        try {
            server.listen();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public Optional<String> trouble() {
        return results.trouble();
    }

    @Override
    public void close() {
        sampler.close();
        server.close();
        results.close();
    }
}
