package dev.shapeline.cli;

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

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The shapes to decide.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private MatchOptions matching;

    @Mixin
    private ModelOption model;

    @Mixin
    private InputOptions input;

    @Mixin
    private OutputOptions output;

    @Override
    public void run() {
        Matcher matcher = new Matcher(matching.settings());
        Snapshot snapshot =
                matcher.snapshot(new Gallery(input.entries(gallery, matcher), model.load(matcher.settings())));
        AnswerPrinter printer = output.printer();
        input.queries(files, shape -> printer.print(matcher.match(shape, snapshot), Map.of()));
        printer.flush();
    }
}
