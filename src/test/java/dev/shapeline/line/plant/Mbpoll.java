package dev.shapeline.line.plant;

import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Installed;
import dev.shapeline.testing.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A PLC, played by the real Modbus master {@code mbpoll}. */
final class Mbpoll {
    static final int HEARTBEAT = 0;
    static final int READY = 1;
    static final int WAITING = 2;
    static final int SEQUENCE = 3;
    static final int BIN = 4;
    static final int TRIGGER = 5;
    static final int VERDICT = 7;
    static final int CAUSE = 8;
    static final int FLAGS = 9;
    static final int PART = 10;
    static final int PARTS = 11;
    static final int OVERRUN = 19;
    static final int RECIPE = 20;
    static final int CHANGEOVER = 21;

    private static final Pattern VALUE = Pattern.compile("\\[\\d+]:\\s+(\\d+)");

    final int port = Ports.requireFree("Modbus", "127.0.0.1", 0);
    private final String program = Installed.program("mbpoll");

    Program.Result run(String... arguments) {
        List<String> command = new ArrayList<>(List.of(program, "-1", "-0", "-o", "10", "-p", String.valueOf(port)));
        command.addAll(List.of(arguments));
        return Installed.run(command, new byte[0]);
    }

    int[] inputs() {
        return read("3", 0, 22);
    }

    int[] holding(int from, int count) {
        return read("4", from, count);
    }

    private int[] read(String table, int from, int count) {
        Program.Result result = run("-t", table, "-r", String.valueOf(from), "-c", String.valueOf(count), "127.0.0.1");
        assertThat(result.status()).as(result.out()).isZero();
        return VALUE.matcher(result.out())
                .results()
                .mapToInt(value -> Integer.parseInt(value.group(1)))
                .toArray();
    }

    /** Several values are written with function 16, and one with 6. */
    Program.Result write(int register, int... values) {
        return run(Stream.concat(
                        Stream.of("-t", "4", "-r", String.valueOf(register), "127.0.0.1"),
                        IntStream.of(values).mapToObj(String::valueOf))
                .toArray(String[]::new));
    }

    /** Waits for a result, acknowledges it, and returns the registers that showed it. */
    int[] take() {
        eventually(() -> inputs()[WAITING] > 0);
        int[] shown = inputs();
        assertThat(write(0, shown[SEQUENCE]).status()).isZero();
        return shown;
    }

    static int trigger(int[] inputs) {
        return inputs[TRIGGER] << 16 | inputs[TRIGGER + 1];
    }
}
