package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.testing.Program;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs a command in this JVM, which takes a small part of the time that a process needs to start. */
public final class Commands {
    private Commands() {}

    /** Standard error also has whatever a service in this JVM logs meanwhile. */
    public static Program.Result result(List<String> arguments) {
        return result(Main.commandLine(), arguments);
    }

    static Program.Result result(CommandLine command, List<String> arguments) {
        PrintStream standard = System.err;
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            Program.Result result = execute(command, arguments);
            return new Program.Result(result.status(), result.out(), err.toString(UTF_8) + result.err());
        } finally {
            System.setErr(standard);
        }
    }

    /** Checks the exit status, and returns standard output followed by the message of a failure. */
    public static String run(int status, List<String> arguments) {
        Program.Result result = execute(Main.commandLine(), arguments);
        assertThat(result.status()).as(result.err()).isEqualTo(status);
        return result.out() + result.err();
    }

    public static String ok(Object... arguments) {
        return run(0, Stream.of(arguments).map(String::valueOf).toList());
    }

    private static Program.Result execute(CommandLine command, List<String> arguments) {
        PrintStream standard = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        System.setOut(new PrintStream(out, true, UTF_8));
        try {
            // A strategy prints help to what was standard output when it was made.
            int status = command.setExecutionStrategy(new CommandLine.RunLast())
                    .setErr(new PrintWriter(err))
                    .execute(arguments.toArray(String[]::new));
            return new Program.Result(status, out.toString(UTF_8), err.toString());
        } finally {
            System.setOut(standard);
        }
    }
}
