package dev.shapeline.cli;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.input.Batch;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.core.match.Snapshot;
import dev.shapeline.render.svg.Overlay;
import dev.shapeline.render.answer.AnswerPrinter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--overlay", paramLabel = "DIR", description = "Write a picture of each answer here, as SVG.")
    private @Nullable Path overlay;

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

    /** What a worker makes of one query. */
    private record Result(String id, AnswerPrinter.Line line, String picture) {}

    @Override
    public void run() {
        Matcher matcher = new Matcher(matching.settings());
        ShapeFiles queries = input.queryFiles(files);
        OverlayFolder pictures = overlay == null
                ? null
                : new OverlayFolder(
                        overlay, Stream.concat(gallery.stream(), files.stream()).toList());
        Model projection = model.load(matcher.settings());
        Gallery taught = new Gallery(input.entries(gallery, matcher, threads.count()), projection);
        Snapshot snapshot = threads.confine(() -> matcher.snapshot(taught));
        Map<String, Shape> entries = taught.entries().stream().collect(Collectors.toMap(Specimen::id, Specimen::shape));
        AnswerPrinter printer = output.printer();
        BiFunction<Batch, Shape, Result> decide = (batch, query) -> {
            Answer answer = matcher.match(query, snapshot);
            String picture = pictures == null ? "" : picture(query, answer, entries);
            return new Result(query.id(), printer.render(answer, Map.of()), picture);
        };
        Consumer<Result> emit = result -> {
            printer.print(result.line());
            if (pictures != null) {
                pictures.write(result.id(), result.picture());
            }
        };
        try (Progress progress = Progress.besideOutput("Matching", Progress.UNKNOWN)) {
            input.map(queries, threads.count(), progress, decide, emit, printer::flush);
        } finally {
            printer.flush();
        }
    }

    private static String picture(Shape query, Answer answer, Map<String, Shape> entries) {
        Shape entry = answer.candidates().isEmpty()
                ? null
                : entries.get(answer.candidates().get(0).entryId());
        return Overlay.svg(query, answer, entry);
    }
}
