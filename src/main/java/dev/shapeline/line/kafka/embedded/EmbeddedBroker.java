package dev.shapeline.line.kafka.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.web.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real Kafka broker in this process: one KRaft node, which is its own controller, in plain text. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    /** More than a full disk may have got back from a write that failed. */
    private static final int PROBE_BYTES = 4 << 20;

    private final KafkaRaftServer server;
    private final String address;

    /**
     * Starts on a folder, formatting it if it is new, and blocks until the broker serves.
     *
     * @param host the name or address to listen on, by which clients also reach the broker
     * @param port 0 for a free one
     * @param settings broker settings that win over ours
     */
    public EmbeddedBroker(Path folder, String host, int port, Map<String, String> settings) {
        // Kafka ends the process on a fault such as a full disk. That must not pass for a stop by signal.
        Exit.Procedure fail = (status, message) -> halt("shapeline: the embedded broker has failed"
                + writeFault(folder)
                        .or(() -> Optional.ofNullable(message))
                        .map(cause -> ": " + cause)
                        .orElse(""));
        Exit.setExitProcedure(fail);
        Exit.setHaltProcedure(fail);
        address = Ports.address(host, Ports.requireFree("the broker", host, port));
        Properties config = config(folder, address);
        config.putAll(settings);
        try {
            format(folder);
            server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
            server.startup();
        } catch (Exception e) {
            throw new IllegalStateException(
                    "cannot start the broker in " + folder + ": "
                            + writeFault(folder).orElse(e.getMessage()),
                    e);
        }
    }

    /** HOST:PORT, for bootstrap.servers. */
    public String address() {
        return address;
    }

    /** The stream stays locked, so that no other thread's log comes after the cause. */
    private static void halt(String cause) {
        synchronized (System.err) {
            System.err.println(cause);
            Runtime.getRuntime().halt(1);
        }
    }

    /** Kafka does not hand over the fault that made it give up a folder, so a write of our own has to find it. */
    private static Optional<String> writeFault(Path folder) {
        Path probe = folder.resolve("write-probe");
        try {
            Files.write(probe, new byte[PROBE_BYTES]);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot write to " + folder + " (" + e.getMessage() + ")");
        } finally {
            FileUtils.deleteQuietly(probe.toFile());
        }
    }

    private static void format(Path folder) throws Exception {
        if (!Files.exists(folder.resolve("meta.properties"))) {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(1)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setControllerListenerName("CONTROLLER")
                    .setReleaseVersion(MetadataVersion.latestProduction())
                    .setMetadataLogDirectory(folder.toString())
                    .addDirectory(folder.toString())
                    .run();
        }
    }

    private static Properties config(Path folder, String address) {
        String controller = Ports.address(LOOPBACK, Ports.requireFree("the controller", LOOPBACK, 0));
        Properties config = new Properties();
        config.put("process.roles", "broker,controller");
        config.put("node.id", "1");
        config.put("log.dirs", folder.toString());
        config.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        config.put("controller.listener.names", "CONTROLLER");
        config.put("controller.quorum.voters", "1@" + controller);
        config.put("auto.create.topics.enable", "false");
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            config.put(topic + ".replication.factor", "1");
            config.put(topic + ".num.partitions", "1");
        }
        config.put("transaction.state.log.min.isr", "1");
        config.put("share.coordinator.state.topic.min.isr", "1");
        // After a crash the controller waits out the old session, and readers wait out the open transactions.
        config.put("broker.session.timeout.ms", "4000");
        config.put("broker.heartbeat.interval.ms", "400");
        config.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
        config.put("group.initial.rebalance.delay.ms", "0");
        // There is no replica to recover from, so what is written reaches the disk within seconds.
        config.put("log.flush.interval.ms", "1000");
        config.put("log.flush.scheduler.interval.ms", "1000");
        // The heap is shared with the gallery; the default is 128 MiB, and only consumer offsets are compacted.
        config.put("log.cleaner.dedupe.buffer.size", String.valueOf(4 << 20));
        // A consumer unpacks a record whole, and a few compressed bytes can stand for more than the heap.
        config.put("max.decompressed.message.bytes", String.valueOf(32 << 20));
        // The system's own size, as the clients have for receiving.
        config.put("socket.send.buffer.bytes", "-1");
        config.put("num.network.threads", "2");
        config.put("num.io.threads", "4");
        config.put("background.threads", "2");
        return config;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
