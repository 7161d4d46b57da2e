package dev.shapeline.cli;

import dev.shapeline.descriptor.Model;
import dev.shapeline.formats.ShapeFiles;
import dev.shapeline.gallery.Gallery;
import dev.shapeline.match.Matcher;
import dev.shapeline.match.Snapshot;
import dev.shapeline.report.AnswerPrinter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "match", description = "Match shapes against a gallery, with no Kafka.")
final class MatchCommand implements Runnable {
    @Option(names = "--gallery", required = true, paramLabel = "G", description = "A file, or a folder per label.")
    private List<Path> gallery = new ArrayList<>();

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "The shapes to decide: files, folders, or - for JSONL on standard input.")
    private List<Path> files = new ArrayList<>();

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

    @Override
    public void run() {
        Matcher matcher = new Matcher(matching.settings());
        ShapeFiles queries = input.queryFiles(files);
        Model projection = model.load(matcher.settings());
        Gallery taught = new Gallery(input.entries(gallery, matcher, threads.count()), projection);
        Snapshot snapshot = threads.confine(() -> matcher.snapshot(taught));
        AnswerPrinter printer = output.printer();
        try (Progress progress = Progress.besideOutput("Matching", Progress.UNKNOWN)) {
            input.map(
                    queries,
                    threads.count(),
                    progress,
                    (batch, shape) -> printer.render(matcher.match(shape, snapshot), Map.of()),
                    printer::print,
                    printer::flush);
        } finally {
            printer.flush();
        }
    }
}
