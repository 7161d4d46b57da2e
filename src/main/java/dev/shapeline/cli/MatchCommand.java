package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.gather.OfflineParts;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.Batch;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.json.PartJson;
import dev.shapeline.render.svg.Overlay;
import dev.shapeline.render.svg.PartPicture;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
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
            description = "The shapes to decide: files, folders, videos, cameras, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--overlay",
            paramLabel = "DIR",
            description = "Write a picture of each answer, and of each whole photo, here as SVG.")
    private @Nullable Path overlay;

    @Mixin
    private MatchOptions matching;

    @Mixin
    private MatchedStation station;

    @Mixin
    private ModelOption model;

    @Mixin
    private InputOptions input;

    @Mixin
    private OutputOptions output;

    @Mixin
    private ThreadsOption threads;

    /** What a worker makes of one query. A contour that is one view of a part has no line of its own. */
    private record Result(
            InputFile source, Shape query, Answer answer, AnswerPrinter.@Nullable Line line, String picture) {}

    @Override
    public void run() {
        MatchSettings settings = matching.settings();
        ShapeFiles queries = input.shapes().files(files);
        OverlayFolder pictures = overlay == null
                ? null
                : new OverlayFolder(
                        overlay, Stream.concat(gallery.stream(), files.stream()).toList());
        Pipeline pipeline =
                station.on(input.gallery().on(threads.count()).teach(gallery, settings, model.load(settings)));
        input.traceLike(pipeline);
        ShapeInput shapes = input.shapes();
        AnswerPrinter printer = output.printer();
        BiFunction<Batch, Shape, Result> decide = (batch, query) -> {
            Pipeline.Banded decided = pictures == null
                    ? new Pipeline.Banded(pipeline.decide(query), List.of())
                    : pipeline.decideWithBand(query);
            Answer answer = shapes.hidHoles(query, decided.answer())
                    ? decided.answer().advising(ShapeInput.HOLES_COUNT)
                    : decided.answer();
            if (Sighting.wholeOf(pipeline.gallery(), query) != null) {
                return new Result(batch.source(), query, answer, null, "");
            }
            String picture = pictures == null
                    ? ""
                    : Overlay.svg(query, answer, answer.firstEntry(pipeline.gallery()), decided.band());
            return new Result(
                    batch.source(),
                    query,
                    answer,
                    printer.render(answer, query.capture().fields()),
                    picture);
        };
        OfflineParts parts = new OfflineParts(
                pipeline,
                (part, contours) -> {
                    printer.print(part.answer(), PartJson.extras(part));
                    if (pictures != null) {
                        pictures.write(part.answer().id(), picture(pipeline, part, contours));
                    }
                },
                Messages::warn);
        try (Progress progress = Progress.besideOutput("Matching", Progress.UNKNOWN);
                ScenePictures scenes =
                        pictures == null ? null : new ScenePictures(pictures, input.shapes(), pipeline.gallery())) {
            Consumer<Result> emit = result -> {
                if (result.line() == null) {
                    parts.see(result.query(), result.answer());
                    return;
                }
                printer.print(result.line());
                if (pictures != null && scenes != null) {
                    pictures.write(result.query().id(), result.picture());
                    scenes.add(result.source(), result.query(), result.answer());
                }
            };
            input.shapes().map(queries, threads.count(), progress, decide, emit, printer::flush);
        } finally {
            parts.end();
            printer.flush();
        }
    }

    /** All views of a station's part, or the one that decided a followed part. */
    private static String picture(Pipeline pipeline, Joined part, Function<Part.Seen, Shape> contours) {
        Gallery gallery = pipeline.gallery();
        Answer answer = part.answer();
        Shape shown = contours.apply(part.part().sightings().get(0));
        return part.part().station() == null
                ? Overlay.svg(
                        shown,
                        answer,
                        answer.firstEntry(gallery),
                        pipeline.decideWithBand(shown).band())
                : PartPicture.svg(
                        shown,
                        answer,
                        answer.firstEntry(gallery),
                        PartPicture.views(
                                part.part(),
                                contours,
                                id -> requireNonNull(gallery.entry(id)).shape()));
    }
}
