package dev.shapeline.line.plant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.support.PlainJson;
import dev.shapeline.testing.Installed;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.stream.Stream;

/** A PLC, played by the real OPC UA client asyncua. plc.py has what it can be asked. */
final class Asyncua implements AutoCloseable {
    private final Process process = new ProcessBuilder(Installed.python("asyncua"), "src/test/python/plc.py")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    private final Writer in = process.outputWriter(UTF_8);
    private final BufferedReader out = process.inputReader(UTF_8);

    Asyncua() throws IOException {}

    /** A failure comes back as its text. */
    JsonNode ask(String method, Object... arguments) throws IOException {
        in.write(PlainJson.text(
                        Stream.concat(Stream.of(method), Stream.of(arguments)).toList())
                + "\n");
        in.flush();
        return PlainJson.MAPPER.readTree(requireNonNull(out.readLine(), "plc.py has ended"));
    }

    void connect(Object... arguments) throws IOException {
        assertThat(ask("connect", arguments).asText()).isEqualTo("connected");
    }

    /** The values of one request, as a JSON array with single quotes. */
    String read(Object... paths) throws IOException {
        return ask("read", paths).toString().replace('"', '\'');
    }

    int number(String path) throws IOException {
        return ask("read", path).required(0).asInt();
    }

    String write(String path, Object value) throws IOException {
        return ask("write", path, value).asText();
    }

    /** As in a power cut: the session is not closed. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
