package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** Runs a command in this JVM. */
final class Commands {
    private Commands() {}

    /** Checks the exit status, and returns standard output followed by the message of a failure. */
    static String run(int status, List<String> arguments) {
        PrintStream standard = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        System.setOut(new PrintStream(out, true, UTF_8));
        try {
            int found = Main.commandLine().setErr(new PrintWriter(err)).execute(arguments.toArray(String[]::new));
            assertThat(found).as(err.toString()).isEqualTo(status);
            return out.toString(UTF_8) + err;
        } finally {
            System.setOut(standard);
        }
    }

    static String ok(Object... arguments) {
        return run(0, Stream.of(arguments).map(String::valueOf).toList());
    }
}
