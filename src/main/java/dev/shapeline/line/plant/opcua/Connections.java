package dev.shapeline.line.plant.opcua;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.milo.opcua.sdk.server.Session;

/** The addresses that are connected. A session and its subscriptions outlive their client by minutes. Safe on any thread. */
final class Connections {
    private final Map<InetAddress, Integer> open = new ConcurrentHashMap<>();

    void add(Channel channel) {
        InetAddress address = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        open.merge(address, 1, Integer::sum);
        var unused = channel.closeFuture()
                .addListener(closed -> open.computeIfPresent(address, (any, count) -> count > 1 ? count - 1 : null));
    }

    boolean reach(Session session) {
        return open.containsKey(session.getClientAddress());
    }
}
