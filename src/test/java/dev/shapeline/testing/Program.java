package dev.shapeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The packaged jar in a process of its own, with a 512 MB heap. With -Dshapeline.unpackaged=true it runs from the test's
 * class path instead, for an IDE.
 */
public final class Program implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    /** How a process ended. */
    public record Result(int status, String out, String err) {}

    /** Starts the program. Its output goes to new files in {@code folder}, which is also its temporary folder. */
    public Program(Path folder, Map<String, String> environment, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder));
        command.addAll(
                Boolean.getBoolean("shapeline.unpackaged")
                        ? List.of("-cp", System.getProperty("java.class.path"), "dev.shapeline.cli.Main")
                        : List.of(
                                "-jar",
                                Path.of("target", "shapeline.jar")
                                        .toAbsolutePath()
                                        .toString()));
        command.addAll(arguments);
        try {
            out = Files.createTempFile(folder, "out", ".txt");
            err = Files.createTempFile(folder, "err", ".txt");
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("SHAPELINE_"));
            builder.environment().putAll(environment);
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Program(Path folder, List<String> arguments) {
        this(folder, Map.of(), arguments);
    }

    /** Runs the program to its end. */
    public static Result run(Path folder, List<String> arguments) {
        try (Program program = new Program(folder, arguments)) {
            return program.end();
        }
    }

    /** Waits until standard error matches a pattern, and returns the pattern's first group. */
    public String awaitMessage(String regex) {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(TestLine.PATIENCE)
                .until(() -> !process.isAlive() || pattern.matcher(err()).find());
        return pattern.matcher(err())
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(err()))
                .group(1);
    }

    /** Waits until {@code serve} or {@code demo} is ready, and returns the URL of its HTTP server. */
    public String awaitReady() {
        return awaitMessage("Ready. Live page: (\\S+)\\n");
    }

    /** Waits for the process to end by itself. */
    public Result end() {
        await().atMost(TestLine.PATIENCE.multipliedBy(2)).until(() -> !process.isAlive());
        return new Result(process.exitValue(), out(), err());
    }

    /** Sends SIGTERM, and waits. */
    public Result terminate() {
        process.destroy();
        return end();
    }

    /** With STOP it stands still, until CONT. */
    public void signal(String name) {
        Installed.ok("bash", "-c", "kill -" + name + " " + process.pid());
    }

    public String out() {
        return read(out);
    }

    public String err() {
        return read(err);
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGKILL, and waits. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
        if (err().contains("shapeline: ")) {
            // When a test times out on a process that has died, this is the clue.
            System.err.print(err());
        }
    }
}
