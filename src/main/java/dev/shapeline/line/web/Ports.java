package dev.shapeline.line.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.stream.Stream;

/** Listening addresses. */
public final class Ports {
    private Ports() {}

    /**
     * Returns the port, or a free one for 0.
     *
     * @throws UncheckedIOException naming {@code purpose} when the address cannot be listened on
     */
    public static int requireFree(String purpose, String host, int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(host))) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot listen on " + address(host, port) + " for " + purpose + ": " + e.getMessage(), e);
        }
    }

    /** Whether only this machine can reach a host. */
    public static boolean isLoopback(String host) {
        try {
            return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** HOST:PORT, with an IPv6 address in brackets. */
    public static String address(String host, int port) {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
