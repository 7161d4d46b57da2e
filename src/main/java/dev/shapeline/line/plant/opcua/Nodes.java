package dev.shapeline.line.plant.opcua;

import static org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.Unsigned.ubyte;

import java.util.Set;
import org.eclipse.milo.opcua.sdk.core.AccessLevel;
import org.eclipse.milo.opcua.sdk.core.Reference;
import org.eclipse.milo.opcua.sdk.core.ValueRanks;
import org.eclipse.milo.opcua.sdk.server.nodes.UaNode;
import org.eclipse.milo.opcua.sdk.server.nodes.UaNodeContext;
import org.eclipse.milo.opcua.sdk.server.nodes.UaObjectNode;
import org.eclipse.milo.opcua.sdk.server.nodes.UaVariableNode;
import org.eclipse.milo.opcua.stack.core.NodeIds;
import org.eclipse.milo.opcua.stack.core.types.builtin.LocalizedText;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.eclipse.milo.opcua.stack.core.types.builtin.QualifiedName;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UInteger;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UShort;

/** Makes the nodes of the namespace. A node's id is its path, such as Shapeline/Result/Bin, and so the same at every start. */
record Nodes(UaNodeContext context, UShort namespace) {
    static final String ROOT = "Shapeline";

    private static final int SUBSCRIBE_TO_EVENTS = 1;

    NodeId id(String path) {
        return new NodeId(namespace, path);
    }

    QualifiedName name(String name) {
        return new QualifiedName(namespace, name);
    }

    /** Adds a variable under the root, and the objects on the way to it. */
    NodeId variable(Field<?> field, Set<AccessLevel> access) {
        String path = ROOT + "/" + field.path();
        UaVariableNode node = variable(path, field, NodeIds.BaseDataVariableType, access);
        childOf(object(parent(path)), NodeIds.HasComponent, node);
        return node.getNodeId();
    }

    /** Adds a property to an event or to its type. */
    UaVariableNode property(UaNode owner, Field<?> field) {
        String path = owner.getNodeId().getIdentifier() + "/" + field.path();
        UaVariableNode node = variable(path, field, NodeIds.PropertyType, AccessLevel.READ_ONLY);
        childOf(owner.getNodeId(), NodeIds.HasProperty, node);
        return node;
    }

    private UaVariableNode variable(String path, Field<?> field, NodeId definition, Set<AccessLevel> access) {
        return new UaVariableNode.UaVariableNodeBuilder(context)
                .setNodeId(id(path))
                .setBrowseName(name(field.name()))
                .setDisplayName(LocalizedText.english(field.name()))
                .setDataType(field.type())
                .setValueRank(field.array() ? ValueRanks.OneDimension : ValueRanks.Scalar)
                .setArrayDimensions(field.array() ? new UInteger[] {UInteger.MIN} : null)
                .setTypeDefinition(definition)
                .setAccessLevel(access)
                .setUserAccessLevel(access)
                .buildAndAdd();
    }

    private NodeId object(String path) {
        if (!context.getNodeManager().containsNode(id(path))) {
            String name = path.substring(path.lastIndexOf('/') + 1);
            UaObjectNode node = new UaObjectNode.UaObjectNodeBuilder(context)
                    .setNodeId(id(path))
                    .setBrowseName(name(name))
                    .setDisplayName(LocalizedText.english(name))
                    .setTypeDefinition(NodeIds.BaseObjectType)
                    .setEventNotifier(ubyte(path.equals(ROOT) ? SUBSCRIBE_TO_EVENTS : 0))
                    .buildAndAdd();
            if (path.equals(ROOT)) {
                childOf(NodeIds.ObjectsFolder, NodeIds.Organizes, node);
                childOf(NodeIds.Server, NodeIds.HasNotifier, node);
            } else {
                childOf(object(parent(path)), NodeIds.HasComponent, node);
            }
        }
        return id(path);
    }

    private static String parent(String path) {
        return path.substring(0, path.lastIndexOf('/'));
    }

    static void childOf(NodeId parent, NodeId how, UaNode child) {
        child.addReference(new Reference(child.getNodeId(), how, parent.expanded(), false));
    }

    static void refer(UaNode from, NodeId how, NodeId to) {
        from.addReference(new Reference(from.getNodeId(), how, to.expanded(), true));
    }
}
