package dev.shapeline.line.plant.opcua;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.plant.plc.Changeover;
import dev.shapeline.line.plant.plc.Plc;
import dev.shapeline.line.plant.plc.PlcResults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.milo.opcua.sdk.core.AccessLevel;
import org.eclipse.milo.opcua.sdk.core.NumericRange;
import org.eclipse.milo.opcua.sdk.server.ManagedNamespaceWithLifecycle;
import org.eclipse.milo.opcua.sdk.server.OpcUaServer;
import org.eclipse.milo.opcua.sdk.server.Session;
import org.eclipse.milo.opcua.sdk.server.items.DataItem;
import org.eclipse.milo.opcua.sdk.server.items.MonitoredItem;
import org.eclipse.milo.opcua.stack.core.AttributeId;
import org.eclipse.milo.opcua.stack.core.StatusCodes;
import org.eclipse.milo.opcua.stack.core.UaException;
import org.eclipse.milo.opcua.stack.core.types.builtin.DataValue;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.eclipse.milo.opcua.stack.core.types.builtin.StatusCode;
import org.eclipse.milo.opcua.stack.core.types.builtin.Variant;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UInteger;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UShort;
import org.eclipse.milo.opcua.stack.core.types.enumerated.TimestampsToReturn;
import org.eclipse.milo.opcua.stack.core.types.structured.ReadValueId;
import org.eclipse.milo.opcua.stack.core.types.structured.WriteValue;

/** Objects/Shapeline. A variable has no value of its own: each PLC reads and writes that of its own queue. */
final class LineNamespace extends ManagedNamespaceWithLifecycle {
    static final String URI = "urn:shapeline";

    /** What may wait for one subscriber. Clients that state no size would get 1, and lose events in every burst. */
    private static final UInteger MOST_EVENTS = UInteger.valueOf(1_000);

    private static final UInteger MOST_CHANGES = UInteger.valueOf(100);

    private final PlcResults results;
    private final Connections connections;
    private final Supplier<Totals.Gate> counts;
    private final Map<NodeId, Field<Snapshot>> variables = new HashMap<>();
    private final Nodes nodes;

    LineNamespace(OpcUaServer server, PlcResults results, Connections connections, Supplier<Totals.Gate> counts) {
        super(server, URI);
        this.results = results;
        this.connections = connections;
        this.counts = counts;
        nodes = new Nodes(getNodeContext(), getNamespaceIndex());
        getLifecycleManager()
                .addStartupTask(() -> Snapshot.VARIABLES.forEach(field -> {
                    boolean writable = Snapshot.WRITES.containsKey(field.path());
                    variables.put(
                            nodes.variable(field, writable ? AccessLevel.READ_WRITE : AccessLevel.READ_ONLY), field);
                }));
    }

    Nodes nodes() {
        return nodes;
    }

    @Override
    public List<DataValue> read(ReadContext context, Double maxAge, TimestampsToReturn times, List<ReadValueId> asked) {
        Optional<Snapshot> now = context.getSession()
                .filter(any -> asked.stream().anyMatch(one -> isValue(one.getNodeId(), one.getAttributeId())))
                .flatMap(this::plc)
                .map(plc -> Snapshot.of(plc, results, counts));
        return asked.stream()
                .map(one -> {
                    if (!isValue(one.getNodeId(), one.getAttributeId())) {
                        return super.read(context, maxAge, times, List.of(one)).get(0);
                    }
                    return now.map(snapshot ->
                                    value(one, snapshot, context.getSession().orElseThrow()))
                            .map(value -> DataValue.derivedValue(value, times))
                            .orElseGet(() -> new DataValue(StatusCodes.Bad_TooManySessions));
                })
                .toList();
    }

    private boolean isValue(NodeId node, UInteger attribute) {
        return variables.containsKey(node) && AttributeId.Value.isEqual(attribute);
    }

    /** The subscription of a client that is gone is still sampled, so that it keeps no old bin, but that is no request. */
    private Optional<Plc> plc(Session session) {
        String address = session.getClientAddress().getHostAddress();
        return connections.reach(session) ? results.from(address) : results.known(address);
    }

    private DataValue value(ReadValueId asked, Snapshot now, Session session) {
        Field<Snapshot> field = requireNonNull(variables.get(asked.getNodeId()));
        Decision result = now.queue().result();
        if (result != null && field.path().equals(Snapshot.BIN) && connections.reach(session)) {
            results.shown(now.plc(), now.queue().sequence(), result);
        }
        Variant whole = field.value(now);
        String range = asked.getIndexRange();
        try {
            return new DataValue(
                    range == null || range.isEmpty()
                            ? whole
                            : new Variant(NumericRange.readFromValueAtRange(whole, NumericRange.parse(range))));
        } catch (UaException e) {
            return new DataValue(e.getStatusCode());
        }
    }

    @Override
    public List<StatusCode> write(WriteContext context, List<WriteValue> values) {
        return values.stream()
                .map(value -> new StatusCode(write(context.getSession().flatMap(this::plc), value)))
                .toList();
    }

    private long write(Optional<Plc> plc, WriteValue write) {
        Plc.Write what = isValue(write.getNodeId(), write.getAttributeId())
                ? Snapshot.WRITES.get(
                        requireNonNull(variables.get(write.getNodeId())).path())
                : null;
        if (what == null) {
            return StatusCodes.Bad_NotWritable;
        }
        // Controllers differ in which of their integers they offer for a UInt16, so any is taken.
        Object value = write.getValue().value().value();
        double number;
        if (what == Plc.Write.CLEAR_OVERRUN && value instanceof Boolean flag) {
            number = flag ? 1 : 0;
        } else if (value instanceof Number given && given.doubleValue() % 1 == 0) {
            number = given.doubleValue();
        } else {
            return StatusCodes.Bad_TypeMismatch;
        }
        if (number < 0 || number > UShort.MAX_VALUE) {
            return StatusCodes.Bad_OutOfRange;
        }
        return plc.map(writer -> results.write(writer, what, (int) number)
                        .map(LineNamespace::status)
                        .orElse(StatusCode.GOOD.value()))
                .orElse(StatusCodes.Bad_TooManySessions);
    }

    private static long status(Changeover.Refusal refusal) {
        return switch (refusal) {
            case NOT_ALLOWED -> StatusCodes.Bad_UserAccessDenied;
            case UNKNOWN_NUMBER -> StatusCodes.Bad_OutOfRange;
            case BUSY -> StatusCodes.Bad_InvalidState;
        };
    }

    @Override
    public RevisedEventItemParameters onCreateEventItem(ReadValueId item, UInteger queueSize) {
        return new RevisedEventItemParameters(MOST_EVENTS);
    }

    @Override
    public RevisedEventItemParameters onModifyEventItem(ReadValueId item, UInteger queueSize) {
        return onCreateEventItem(item, queueSize);
    }

    @Override
    public RevisedDataItemParameters onCreateDataItem(ReadValueId item, Double interval, UInteger queueSize) {
        return new RevisedDataItemParameters(
                Sampler.ticks(interval) * (double) Sampler.TICK_MS,
                queueSize.compareTo(MOST_CHANGES) > 0 ? MOST_CHANGES : queueSize);
    }

    @Override
    public RevisedDataItemParameters onModifyDataItem(ReadValueId item, Double interval, UInteger queueSize) {
        return onCreateDataItem(item, interval, queueSize);
    }

    // The sampler finds the items in the server's subscriptions.

    @Override
    public void onDataItemsCreated(List<DataItem> items) {}

    @Override
    public void onDataItemsModified(List<DataItem> items) {}

    @Override
    public void onDataItemsDeleted(List<DataItem> items) {}

    @Override
    public void onMonitoringModeChanged(List<MonitoredItem> items) {}
}
