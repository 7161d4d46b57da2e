package dev.shapeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs of other makers that tests run. */
public final class Installed {
    private Installed() {}

    /** A program on the PATH or where Debian keeps servers. Without it the test is skipped, or fails in CI. */
    public static String program(String name) {
        Optional<Path> found = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        assertThat(found.isPresent() || !"true".equals(System.getenv("SHAPELINE_CI")))
                .as("needs " + name)
                .isTrue();
        assumeTrue(found.isPresent(), "needs " + name);
        return found.orElseThrow().toString();
    }

    /** Runs one to its end. Its standard error is in the result's output. */
    public static Program.Result run(List<String> command, byte[] input) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input);
            }
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Program.Result(process.onExit().join().exitValue(), out, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String ok(String... command) {
        Program.Result result = run(List.of(command), new byte[0]);
        assertThat(result.status()).as(result.out()).isZero();
        return result.out();
    }
}
