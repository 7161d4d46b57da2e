package dev.shapeline.cli;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.render.text.TextTable;
import dev.shapeline.study.replay.Changes;
import dev.shapeline.study.replay.Destination;
import dev.shapeline.study.replay.DiffTable;
import dev.shapeline.study.replay.Replayed;
import dev.shapeline.study.replay.ReplayedParts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "replay", description = "Decide stored contours again, without touching the live line.")
final class ReplayCommand implements Callable<Integer> {
    @Option(names = "--gallery", paramLabel = "G", description = "Replay with G instead of the published gallery.")
    private List<Path> gallery = new ArrayList<>();

    @Option(names = "--diff", description = "Only the decisions that changed, and a summary by label.")
    private boolean diff;

    @Option(
            names = "--max-changed-bins",
            paramLabel = "RATE",
            converter = GateOptions.Share.class,
            description = "With --diff, exit with 3 when more parts than this, such as 0 or 0.1%%, get another bin.")
    private @Nullable Double mostChanged;

    @Option(names = "--parts", description = "One decision for each part: join a station's views, and follow frames.")
    private boolean parts;

    @Option(names = "--out-topic", paramLabel = "TOPIC", description = "Write the answers to a topic of their own.")
    private @Nullable String outTopic;

    @Option(names = "--save", paramLabel = "FILE", description = "Record the range to a file, and decide nothing.")
    private @Nullable Path save;

    @Mixin
    private ReplayOptions replay;

    @Mixin
    private MatchOptions matching;

    @Mixin
    private ModelOption model;

    @Mixin
    private InputOptions input;

    @Mixin
    private OutputOptions output;

    @Mixin
    private ThreadsOption threads;

    private final Changes changes = new Changes();

    @Override
    public Integer call() {
        if (mostChanged != null && !diff) {
            throw new IllegalArgumentException("--max-changed-bins needs --diff");
        }
        run();
        return mostChanged == null ? 0 : EvaluateCommand.status(changes.failures(mostChanged, replay.contours()));
    }

    private void run() {
        if (parts) {
            printParts();
        } else if (save != null) {
            replay.save(save, threads.count());
        } else if (outTopic != null) {
            try (Cluster cluster = replay.connect();
                    Destination destination = new Destination(cluster, outTopic)) {
                emit(destination::encode, destination::send, destination::flush);
            }
        } else if (diff && output.format() == AnswerPrinter.Format.TABLE) {
            TextTable table = DiffTable.empty();
            emit(DiffTable::row, row -> table.add(row).take().forEach(Listing::line), () -> {});
        } else {
            AnswerPrinter printer = output.printer();
            try {
                emit(
                        one -> printer.render(
                                one.answer(),
                                diff ? DiffTable.extras(one) : one.event().extras()),
                        printer::print,
                        printer::flush);
            } finally {
                printer.flush();
            }
        }
    }

    private void printParts() {
        if (save != null || outTopic != null || diff) {
            throw new IllegalArgumentException("--parts goes with none of --save, --out-topic and --diff");
        }
        AnswerPrinter printer = output.printer();
        ReplayedParts joined = new ReplayedParts(part -> printer.print(part.answer(), part.extras()));
        try {
            replay.map(
                    new ReplayOptions.Flags(gallery, matching, model, input, threads),
                    false,
                    ReplayedParts.Seen::of,
                    joined::add,
                    () -> {
                        joined.end();
                        printer.flush();
                    });
        } finally {
            printer.flush();
        }
    }

    /** Formats on the workers, and writes in order on this thread. */
    private <T> void emit(Function<Replayed, T> format, Consumer<T> write, Runnable flush) {
        ReplayOptions.Flags flags = new ReplayOptions.Flags(gallery, matching, model, input, threads);
        if (!diff) {
            replay.map(flags, false, format, write, flush);
            return;
        }
        record Compared<T>(Replayed replayed, @Nullable T change) {}
        replay.map(
                flags,
                true,
                one -> new Compared<T>(one, one.isChanged() ? format.apply(one) : null),
                compared -> {
                    changes.add(compared.replayed());
                    if (compared.change() != null) {
                        write.accept(compared.change());
                    }
                },
                () -> {
                    flush.run();
                    // Where the output is JSON, every line of it is an answer.
                    boolean json = output.format() == AnswerPrinter.Format.JSONL;
                    DiffTable.summary(changes).forEach(json ? System.err::println : Listing::line);
                });
    }
}
