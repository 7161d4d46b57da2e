package dev.shapeline.line.plant.opcua;

import static org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.Unsigned.ushort;

import dev.shapeline.line.event.Decision;
import dev.shapeline.line.plant.plc.PlcResults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.milo.opcua.sdk.server.OpcUaServer;
import org.eclipse.milo.opcua.sdk.server.items.EventItem;
import org.eclipse.milo.opcua.sdk.server.model.objects.BaseEventTypeNode;
import org.eclipse.milo.opcua.sdk.server.nodes.UaObjectTypeNode;
import org.eclipse.milo.opcua.sdk.server.nodes.UaVariableNode;
import org.eclipse.milo.opcua.stack.core.NodeIds;
import org.eclipse.milo.opcua.stack.core.types.builtin.DataValue;
import org.eclipse.milo.opcua.stack.core.types.builtin.DateTime;
import org.eclipse.milo.opcua.stack.core.types.builtin.LocalizedText;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UInteger;
import org.eclipse.milo.opcua.stack.core.util.NonceUtil;

/** Sends each result as an event to those who subscribe to Objects/Shapeline or to the server. */
final class ResultEvents implements PlcResults.Subscribers {
    private static final String TYPE = "ResultReadyEventType";

    /** The ResultState of OPC 40100 for a result that is complete. */
    private static final int COMPLETED = 1;

    private static final int SEVERITY = 100;
    private static final int EVENT_ID_BYTES = 32;

    /** The names of OPC 40100's ResultReadyEventType, with plain strings for its structured ids, and then our own. */
    private static final List<Field<ResultFields>> FIELDS = Stream.concat(
                    Stream.<Field<ResultFields>>of(
                            Field.of("ResultId", NodeIds.String, ResultEvents::resultId),
                            Field.of("CreationTime", NodeIds.DateTime, result -> result.time("seenAt")),
                            Field.of("ResultState", NodeIds.Int32, result -> COMPLETED),
                            Field.of("IsPartial", NodeIds.Boolean, result -> false),
                            text("PartId", "trigger"),
                            text("MeasId", "id"),
                            text("ProductId", "label"),
                            text("InternalRecipeId", "recipe"),
                            text("InternalConfigurationId", "galleryRevision")),
                    ResultFields.ALL.stream())
            .toList();

    private final OpcUaServer server;
    private final Connections connections;
    private final Set<NodeId> notifiers;

    /** An item copies what it selects at once, so one node serves for every event. */
    private final BaseEventTypeNode event;

    private final Map<Field<ResultFields>, UaVariableNode> properties = new HashMap<>();

    ResultEvents(OpcUaServer server, Nodes nodes, Connections connections) {
        this.server = server;
        this.connections = connections;
        notifiers = Set.of(nodes.id(Nodes.ROOT), NodeIds.Server);
        LocalizedText title = LocalizedText.english(TYPE);
        UaObjectTypeNode type = new UaObjectTypeNode(
                nodes.context(), nodes.id(TYPE), nodes.name(TYPE), title, title, UInteger.MIN, UInteger.MIN, false);
        event = new BaseEventTypeNode(
                nodes.context(),
                nodes.id("Event"),
                nodes.name("Event"),
                title,
                title,
                UInteger.MIN,
                UInteger.MIN,
                null,
                null,
                null);
        nodes.context().getNodeManager().addNode(type);
        nodes.context().getNodeManager().addNode(event);
        Nodes.childOf(NodeIds.BaseEventType, NodeIds.HasSubtype, type);
        Nodes.childOf(nodes.id(Nodes.ROOT), NodeIds.GeneratesEvent, type);
        Nodes.refer(event, NodeIds.HasTypeDefinition, type.getNodeId());
        for (Field<ResultFields> field : FIELDS) {
            Nodes.refer(nodes.property(type, field), NodeIds.HasModellingRule, NodeIds.ModellingRule_Mandatory);
            properties.put(field, nodes.property(event, field));
        }
        event.setEventType(type.getNodeId());
        event.setSourceNode(nodes.id(Nodes.ROOT));
        event.setSourceName(Nodes.ROOT);
        event.setSeverity(ushort(SEVERITY));
        server.updateObjectTypeTree();
    }

    private static Field<ResultFields> text(String name, String component) {
        return Field.of(
                name, NodeIds.String, result -> result.get(component, "").toString());
    }

    private static String resultId(ResultFields result) {
        return result.get("sourcePartition", 0) + "@" + result.get("sourceOffset", 0) + "/" + result.get("id", "");
    }

    private List<EventItem> items() {
        return server.getSubscriptions().values().stream()
                .flatMap(subscription -> subscription.getMonitoredItems().values().stream())
                .filter(item -> item.isSamplingEnabled()
                        && notifiers.contains(item.getReadValueId().getNodeId()))
                .filter(EventItem.class::isInstance)
                .map(EventItem.class::cast)
                .toList();
    }

    @Override
    public boolean any() {
        return items().stream().anyMatch(item -> connections.reach(item.getSession()));
    }

    /** The events of a client that is away wait in its subscription for as long as that lasts, and so are late. */
    @Override
    public void tell(Decision now, Decision whenLate) {
        List<EventItem> items = items();
        send(
                now,
                items.stream()
                        .filter(item -> connections.reach(item.getSession()))
                        .toList());
        send(
                whenLate,
                items.stream()
                        .filter(item -> !connections.reach(item.getSession()))
                        .toList());
    }

    private void send(Decision decision, List<EventItem> items) {
        if (items.isEmpty()) {
            return;
        }
        ResultFields result = new ResultFields(decision);
        properties.forEach((field, node) -> node.setValue(new DataValue(field.value(result))));
        event.setEventId(NonceUtil.generateNonce(EVENT_ID_BYTES));
        event.setTime(DateTime.now());
        event.setReceiveTime(DateTime.now());
        event.setMessage(
                LocalizedText.english((decision.late() ? "LATE" : decision.verdict()) + ", bin " + decision.bin()));
        items.forEach(item -> item.onEvent(event));
    }
}
