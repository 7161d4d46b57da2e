package dev.shapeline.line.kafka.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.Program.Result;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs scripts that use Confluent's Python client against one line, with the interpreter in SHAPELINE_PYTHON. */
record Python(Path folder, Settings line) {
    private static final String INTERPRETER = System.getenv().getOrDefault("SHAPELINE_PYTHON", "");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Skips the calling test when no interpreter is named, or fails it in CI. */
    static void require() {
        String reason = "SHAPELINE_PYTHON does not name a Python with confluent-kafka[avro]";
        if (INTERPRETER.isEmpty() && Boolean.parseBoolean(System.getenv("SHAPELINE_CI"))) {
            throw new AssertionError(reason);
        }
        skipUnless(!INTERPRETER.isEmpty(), reason);
    }

    /** Maven's console counts skipped tests, and does not say why. */
    static void skipUnless(boolean present, String reason) {
        if (!present) {
            System.err.println("Skipped: " + reason);
        }
        assumeTrue(present, reason);
    }

    /** Runs the shipped example on a file of outlines. */
    Result camera(Path outlines) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "examples/camera.py",
                outlines.toString(),
                "--deadline=90",
                "--bootstrap-servers=" + line.text(Setting.BOOTSTRAP_SERVERS),
                "--schema-registry=" + line.text(Setting.SCHEMA_REGISTRY_URL),
                "--topic-prefix=" + line.text(Setting.TOPIC_PREFIX)));
        if (!line.isOn(Setting.AUTO_REGISTER_SCHEMAS)) {
            arguments.add("--no-auto-register");
        }
        return run(arguments);
    }

    /** Sends events, given as JSON objects, with the key "cam" and the header trace=t1. */
    Result produce(String topic, Path schema, boolean autoRegister, String... events) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String event : events) {
            lines.add(JSON.readTree(event).toString());
        }
        Path file = Files.write(Files.createTempFile(folder, "events", ".jsonl"), lines);
        return peer("produce", topic, schema.toString(), String.valueOf(autoRegister), file.toString());
    }

    /** All that a topic holds, as {key, headers, value}. */
    List<JsonNode> consume(String topic, Path schema) throws IOException {
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(succeeds(peer("consume", topic, schema.toString())))
                .readAll();
    }

    /** The standard output of a run that must have succeeded. */
    static String succeeds(Result result) {
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result.out();
    }

    /** Runs a function of peer.py. */
    Result peer(String... words) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "src/test/python/peer.py",
                line.text(Setting.BOOTSTRAP_SERVERS),
                line.text(Setting.SCHEMA_REGISTRY_URL)));
        arguments.addAll(List.of(words));
        return run(arguments);
    }

    private Result run(List<String> arguments) throws IOException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(INTERPRETER, "-X", "utf8");
        builder.command().addAll(arguments);
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.onExit()
                    .orTimeout(TestLine.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
            return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }
}
