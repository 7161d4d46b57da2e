package dev.shapeline.line.plant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands before a real broker, and gives the answers of others that Mosquitto cannot be made to give. */
final class MqttRelay implements AutoCloseable {
    private static final int CONNECT = 1;
    private static final int PUBLISH = 3;

    /** So many decisions are still to be refused with {@link #reason}. */
    final AtomicInteger refusals = new AtomicInteger();

    volatile int reason;

    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int brokerPort;
    private final boolean only311;

    /** A packet as it was sent, and its part after the fixed header. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Packet(int type, byte[] whole, ByteBuffer body) {
        static Packet read(Socket from) throws IOException {
            DataInputStream in = new DataInputStream(from.getInputStream());
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            int first = in.readUnsignedByte();
            whole.write(first);
            int length = 0;
            for (int shift = 0, octet = 0x80; octet >= 0x80; shift += 7) {
                octet = in.readUnsignedByte();
                whole.write(octet);
                length |= (octet & 0x7f) << shift;
            }
            byte[] body = in.readNBytes(length);
            whole.write(body);
            return new Packet(first >> 4, whole.toByteArray(), ByteBuffer.wrap(body));
        }

        String firstText() {
            byte[] text = new byte[body.getShort()];
            body.get(text);
            return new String(text, UTF_8);
        }
    }

    MqttRelay(int brokerPort, boolean only311) throws IOException {
        this.brokerPort = brokerPort;
        this.only311 = only311;
        var unused = threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                var unusedToo = threads.submit(() -> serve(client));
            }
        });
    }

    String url() {
        return "tcp://127.0.0.1:" + server.getLocalPort();
    }

    private boolean serve(Socket client) throws IOException {
        try (client;
                Socket broker = new Socket(InetAddress.getLoopbackAddress(), brokerPort)) {
            var unused = threads.submit(() -> {
                try (client) {
                    while (true) {
                        reply(client, Packet.read(broker).whole());
                    }
                }
            });
            while (true) {
                Packet packet = Packet.read(client);
                if (packet.type() == CONNECT && only311 && packet.body().get(6) == 5) {
                    reply(client, new byte[] {0x20, 2, 0, 1});
                    return false;
                }
                if (packet.type() == PUBLISH
                        && packet.firstText().endsWith("/decisions")
                        && refusals.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                    reply(client, new byte[] {
                        0x40, 3, packet.body().get(), packet.body().get(), (byte) reason
                    });
                } else {
                    broker.getOutputStream().write(packet.whole());
                }
            }
        }
    }

    private synchronized void reply(Socket client, byte[] packet) throws IOException {
        client.getOutputStream().write(packet);
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdown();
    }
}
