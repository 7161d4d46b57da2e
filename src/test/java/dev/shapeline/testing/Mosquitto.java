package dev.shapeline.testing;

import static dev.shapeline.testing.TestLine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.line.web.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real MQTT broker on a free loopback port, reached with its own command-line clients. */
public final class Mosquitto implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String program = Installed.program("mosquitto");
    private final int port = Ports.requireFree("MQTT", "127.0.0.1", 0);
    private final Path folder;
    private final Path config;
    private final List<Process> processes = new ArrayList<>();
    private @Nullable Process server;

    /** Not yet started. {@code lines} follow the listener in its configuration. It keeps sessions over a restart. */
    public Mosquitto(Path folder, String... lines) throws IOException {
        this.folder = Files.createTempDirectory(folder, "mosquitto");
        config = Files.writeString(this.folder.resolve("mosquitto.conf"), """
                user %s
                persistence true
                persistence_location %s/
                queue_qos0_messages true
                set_tcp_nodelay true
                listener %d 127.0.0.1
                %s
                """.formatted(
                        System.getProperty("user.name"),
                        this.folder,
                        port,
                        lines.length == 0 ? "allow_anonymous true" : String.join("\n", lines)));
    }

    public int port() {
        return port;
    }

    public String url() {
        return "tcp://127.0.0.1:" + port;
    }

    public Mosquitto start() throws IOException {
        server = spawn(folder.resolve("log.txt"), List.of(program, "-c", config.toString()));
        eventually(() -> log().contains(" running"));
        return this;
    }

    public void stop() {
        requireNonNull(server).destroy();
        server.onExit().join();
    }

    /** With STOP it keeps its connections and answers nothing, until CONT. */
    public void signal(String name) {
        Installed.ok(
                "bash", "-c", "kill -" + name + " " + requireNonNull(server).pid());
    }

    public void publish(String topic, String message, String... flags) {
        Program.Result result = Installed.run(
                client("mosquitto_pub", topic, Stream.concat(Stream.of(flags), Stream.of("-s"))),
                message.getBytes(UTF_8));
        assertThat(result.status()).as(result.out()).isZero();
    }

    /** What a client that subscribes now is told at once. */
    public String retained(String topic) {
        return Installed.run(client("mosquitto_sub", topic, Stream.of("-C", "1", "-W", "1")), new byte[0])
                .out()
                .strip();
    }

    /** Publishes each line as fast as one client can. */
    public void publishAll(String topic, List<String> messages) {
        Program.Result result = Installed.run(
                client("mosquitto_pub", topic, Stream.of("-l")),
                String.join("\n", messages).getBytes(UTF_8));
        assertThat(result.status()).as(result.out()).isZero();
    }

    public String log() throws IOException {
        return Files.readString(folder.resolve("log.txt"));
    }

    /** Subscribes with a session, so that a restart of the broker loses nothing, and gives the lines heard so far. */
    public Callable<List<String>> subscribeToText(String topic) throws IOException {
        Path heard = Files.createTempFile(folder, "heard", ".txt");
        List<String> session = List.of("-c", "-i", heard.getFileName().toString());
        Installed.run(client("mosquitto_sub", topic, Stream.concat(session.stream(), Stream.of("-E"))), new byte[0]);
        spawn(heard, client("mosquitto_sub", topic, session.stream()));
        return () -> Files.readAllLines(heard);
    }

    /** The same, for JSON. */
    public Callable<List<JsonNode>> subscribe(String topic) throws IOException {
        Callable<List<String>> heard = subscribeToText(topic);
        return () -> {
            List<JsonNode> messages = new ArrayList<>();
            for (String line : heard.call()) {
                if (line.endsWith("}")) {
                    messages.add(JSON.readTree(line));
                }
            }
            return messages;
        };
    }

    private List<String> client(String name, String topic, Stream<String> flags) {
        return Stream.concat(
                        Stream.of(
                                Installed.program(name),
                                "-h",
                                "127.0.0.1",
                                "-p",
                                String.valueOf(port),
                                "-q",
                                "1",
                                "-t",
                                topic),
                        flags)
                .toList();
    }

    private Process spawn(Path output, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        processes.add(process);
        return process;
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
