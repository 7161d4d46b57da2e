package dev.shapeline.line.plant.opcua;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.milo.opcua.sdk.server.AddressSpace.ReadContext;
import org.eclipse.milo.opcua.sdk.server.OpcUaServer;
import org.eclipse.milo.opcua.sdk.server.items.DataItem;
import org.eclipse.milo.opcua.sdk.server.subscriptions.Subscription;
import org.eclipse.milo.opcua.stack.core.types.builtin.DataValue;
import org.eclipse.milo.opcua.stack.core.types.enumerated.TimestampsToReturn;
import org.slf4j.LoggerFactory;

/**
 * Samples the variables that clients subscribe to. Milo's own sampling reads each for nobody in particular, while here a
 * subscription shows its own PLC's queue, and never one result's bin with another's trigger.
 */
final class Sampler implements AutoCloseable {
    static final int TICK_MS = 10;

    private final OpcUaServer server;
    private final LineNamespace namespace;
    private final Set<DataItem> sampled = Collections.newSetFromMap(new WeakHashMap<>());
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("opcua-sampler", true));
    private long tick;
    private boolean warned;

    Sampler(OpcUaServer server, LineNamespace namespace) {
        this.server = server;
        this.namespace = namespace;
        var unused = thread.scheduleWithFixedDelay(this::sampleAll, 0, TICK_MS, TimeUnit.MILLISECONDS);
    }

    /** How many ticks lie between two samples. At least one a second shows that the PLC is there. */
    static long ticks(double intervalMs) {
        return Math.max(1, Math.min(1_000 / TICK_MS, Math.round(intervalMs / TICK_MS)));
    }

    private void sampleAll() {
        tick++;
        for (Subscription subscription : server.getSubscriptions().values()) {
            try {
                // Milo gathers a notification under this lock, so none holds half of a sample.
                synchronized (subscription) {
                    sample(subscription);
                }
            } catch (RuntimeException e) {
                if (!warned) {
                    LoggerFactory.getLogger(Sampler.class).warn("OPC UA: a subscription cannot be sampled", e);
                }
                warned = true;
            }
        }
    }

    private void sample(Subscription subscription) {
        List<DataItem> due = subscription.getMonitoredItems().values().stream()
                .filter(DataItem.class::isInstance)
                .map(DataItem.class::cast)
                .filter(item -> item.isSamplingEnabled()
                        && item.getReadValueId().getNodeId().getNamespaceIndex().equals(namespace.getNamespaceIndex()))
                .filter(item -> sampled.add(item) || tick % ticks(item.getSamplingInterval()) == 0)
                .toList();
        List<DataValue> values = namespace.read(
                new ReadContext(server, subscription.getSession()),
                0.0,
                TimestampsToReturn.Both,
                due.stream().map(DataItem::getReadValueId).toList());
        for (int i = 0; i < due.size(); i++) {
            due.get(i).setValue(values.get(i));
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
