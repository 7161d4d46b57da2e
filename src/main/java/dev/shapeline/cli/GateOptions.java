package dev.shapeline.cli;

import dev.shapeline.study.evaluate.Figure;
import dev.shapeline.study.evaluate.Gate;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that turn an evaluation into a pass or a failure. */
final class GateOptions {
    @Option(
            names = "--max-wrong-bin",
            paramLabel = "RATE",
            converter = Share.class,
            description = "Exit with 3 when more parts than this, such as 0.1%% or 0.001, go to a wrong bin.")
    private @Nullable Double wrongBin;

    @Option(
            names = "--max-false-reject",
            paramLabel = "RATE",
            converter = Share.class,
            description = "The same for taught parts that are turned away.")
    private @Nullable Double falseReject;

    @Option(
            names = "--max-strangers-accepted",
            paramLabel = "RATE",
            converter = Share.class,
            description = "The same for untaught parts that are matched.")
    private @Nullable Double strangersAccepted;

    @Option(
            names = "--min-accuracy",
            paramLabel = "RATE",
            converter = Share.class,
            description = "Exit with 3 when fewer first candidates than this are right.")
    private @Nullable Double accuracy;

    @Option(
            names = "--max-unseen",
            paramLabel = "RATE",
            converter = Share.class,
            description = "With any limit, exit with 3 when more of the ids in --labels than this name no part (0).")
    private double unseen;

    @Option(names = "--confident", description = "Hold the whole 95%% interval against each limit.")
    private boolean confident;

    double mostUnseen() {
        return unseen;
    }

    List<Gate> gates() {
        List<Gate> gates = new ArrayList<>();
        add(gates, Figure.WRONG_BIN, wrongBin);
        add(gates, Figure.FALSE_REJECT, falseReject);
        add(gates, Figure.STRANGERS_ACCEPTED, strangersAccepted);
        add(gates, Figure.ACCURACY, accuracy);
        if (confident && gates.isEmpty()) {
            throw new IllegalArgumentException("--confident needs a limit, such as --max-wrong-bin 0.1%");
        }
        return gates;
    }

    private void add(List<Gate> gates, Figure figure, @Nullable Double limit) {
        if (limit != null) {
            gates.add(new Gate(figure, limit, confident));
        }
    }

    static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE]-?\\d{1,2})?%?")) {
                // In decimal, so that 0.7% is the same double as 7 of 1,000.
                double share = new BigDecimal(text.replace("%", ""))
                        .movePointLeft(text.endsWith("%") ? 2 : 0)
                        .doubleValue();
                if (share <= 1) {
                    return share;
                }
            }
            throw new TypeConversionException("'" + text + "' is not a rate such as 0.5% or 0.005");
        }
    }
}
