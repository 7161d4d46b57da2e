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
        require(found.isPresent(), name);
        return found.orElseThrow().toString();
    }

    /** The Python in SHAPELINE_PYTHON, which must have a module. Without it the test is skipped, or fails in CI. */
    public static String python(String module) {
        String python = System.getenv().getOrDefault("SHAPELINE_PYTHON", "");
        String probe = "import importlib.util, sys; sys.exit(importlib.util.find_spec(sys.argv[1]) is None)";
        require(
                !python.isEmpty()
                        && run(List.of(python, "-c", probe, module), new byte[0])
                                        .status()
                                == 0,
                "a Python with " + module + " in SHAPELINE_PYTHON");
        return python;
    }

    private static void require(boolean present, String what) {
        assertThat(present || !"true".equals(System.getenv("SHAPELINE_CI")))
                .as("needs " + what)
                .isTrue();
        assumeTrue(present, "needs " + what);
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
