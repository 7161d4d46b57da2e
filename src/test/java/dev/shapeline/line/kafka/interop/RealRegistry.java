package dev.shapeline.line.kafka.interop;

import static org.awaitility.Awaitility.await;

import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;

/**
 * Apicurio Registry in a process of its own. SHAPELINE_REGISTRY_START names a script that takes a port, and runs it on
 * loopback in the foreground.
 */
final class RealRegistry implements AutoCloseable {
    private static final String START = System.getenv().getOrDefault("SHAPELINE_REGISTRY_START", "");

    /** The script may have to build the registry first. */
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    private final Process process;
    private final Path log;
    private final String url;

    RealRegistry(Path folder) throws IOException {
        int port = Ports.requireFree("the registry", "127.0.0.1", 0);
        url = "http://127.0.0.1:" + port + "/apis/ccompat/v6";
        log = folder.resolve("registry.log");
        process = new ProcessBuilder("bash", START, String.valueOf(port))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Skips the calling test when no script is named. */
    static void require() {
        Python.skipUnless(!START.isEmpty(), "SHAPELINE_REGISTRY_START does not name a script that runs a registry");
    }

    /** Waits until the registry answers, and returns the base of its Confluent API. */
    String url() throws IOException {
        await().atMost(PATIENCE)
                .ignoreExceptionsInstanceOf(CompletionException.class)
                .until(() -> !process.isAlive() || Http.get(url + "/subjects").statusCode() == 200);
        if (!process.isAlive()) {
            throw new AssertionError(START + " ended:\n" + Files.readString(log));
        }
        return url;
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
