package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.learn.Trainer;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.study.evaluate.Evaluation;
import dev.shapeline.study.evaluate.Evaluator;
import dev.shapeline.study.evaluate.Gate;
import dev.shapeline.study.evaluate.HtmlReport;
import dev.shapeline.study.evaluate.JsonReport;
import dev.shapeline.study.evaluate.Results;
import dev.shapeline.study.evaluate.Split;
import dev.shapeline.study.evaluate.TextReport;
import dev.shapeline.study.replay.Replayed;
import dev.shapeline.support.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evaluate", description = "Measure how well labelled shapes are sorted, and gate a change on it.")
final class EvaluateCommand implements Callable<Integer> {
    /** Apart from 1, which is a failure to run, and 2, which is a wrong flag. */
    static final int GATE_FAILED = 3;

    enum Format {
        TABLE,
        JSON,
        JSONL
    }

    @Parameters(
            paramLabel = "FILE",
            description = "Labelled files or folders. With none, stored contours are replayed.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--gallery", paramLabel = "G", description = "Teach G, and ask the labelled shapes.")
    private List<Path> gallery = new ArrayList<>();

    @Option(names = "--leave-one-out", description = "Ask each shape of a gallery of all the others.")
    private boolean leaveOneOut;

    @Option(names = "--retrieval", description = "Rank the set by each shape: precision, recall and bullseye.")
    private boolean retrieval;

    @ArgGroup(exclusive = false)
    private @Nullable SplitOptions splitting;

    @ArgGroup(exclusive = false)
    private @Nullable RepeatabilityOptions repeating;

    @Option(names = "--labels", paramLabel = "FILE", description = "The truth by id, as CSV or JSONL.")
    private @Nullable Path labels;

    @Option(names = "--format", description = "table (default), json, or jsonl for JSON on one line.")
    private Format format = Format.TABLE;

    @Option(names = "--report", paramLabel = "HTML", description = "Also write a report with plots and pictures.")
    private @Nullable Path report;

    @Mixin
    private GateOptions gating;

    @Mixin
    private ReplayOptions replay;

    @Mixin
    private MatchOptions matching;

    @Mixin
    private ModelOption model;

    @Mixin
    private InputOptions input;

    @Mixin
    private ThreadsOption threads;

    @Override
    public Integer call() {
        List<Gate> gates = gating.gates();
        long ownProtocols = Stream.of(leaveOneOut, retrieval, splitting != null)
                .filter(chosen -> chosen)
                .count();
        if (repeating != null && (ownProtocols > 0 || (gallery.isEmpty() && !files.isEmpty()))) {
            throw new IllegalArgumentException(
                    "--repeatability takes --gallery and the views, or the flags of a replay");
        }
        if (files.isEmpty()) {
            if (ownProtocols > 0 || (!replay.isGiven() && labels == null)) {
                throw new IllegalArgumentException("name the labelled files"
                        + (ownProtocols > 0 ? "" : ", or a --recording or a range such as --since 8h"));
            }
            return publish(replayed(gates));
        }
        if (replay.isGiven()) {
            throw new IllegalArgumentException(names(files) + ": give files or the flags of a replay, not both");
        }
        if (ownProtocols + (gallery.isEmpty() ? 0 : 1) != 1) {
            throw new IllegalArgumentException("give one of --gallery, --leave-one-out, --per-label and --retrieval");
        }
        MatchSettings settings = matching.settings();
        Model projection = model.load(settings);
        Evaluator evaluator = new Evaluator(labels, names(files));
        Results results = gallery.isEmpty()
                ? againstItself(evaluator, settings, projection)
                : againstGallery(evaluator, settings, projection);
        return publish(new Evaluation(
                protocol(),
                settings.text() + (projection == null ? "" : " with a model"),
                results,
                gates,
                evaluator.blindSpots(gating.mostUnseen())));
    }

    private Evaluation replayed(List<Gate> gates) {
        ReplayOptions.Flags flags = new ReplayOptions.Flags(gallery, matching, model, input, threads);
        StringBuilder basis = new StringBuilder();
        Evaluator evaluator = new Evaluator(labels, replay.source());
        Consumer<Consumer<Replayed>> parts = sink -> basis.append(replay.map(flags, false, one -> one, sink));
        Results results = repeating == null
                ? evaluator.replayed(parts, replay::labelsInUse)
                : evaluator.views(parts, repeating.study());
        return new Evaluation(
                replay.source(), basis.toString(), results, gates, evaluator.blindSpots(gating.mostUnseen()));
    }

    private Results againstGallery(Evaluator evaluator, MatchSettings settings, @Nullable Model projection) {
        ShapeFiles queries = input.shapes().files(files);
        Pipeline pipeline = input.gallery().on(threads.count()).teach(gallery, settings, projection);
        input.traceLike(pipeline);
        return repeating == null
                ? evaluator.against(pipeline, input.shapes(), queries, threads.count())
                : evaluator.views(pipeline, input.shapes(), queries, threads.count(), repeating.study());
    }

    private Results againstItself(Evaluator evaluator, MatchSettings settings, @Nullable Model projection) {
        Split split = splitting == null ? null : splitting.split();
        Trainer trainer = splitting == null ? null : splitting.trainer(settings);
        if (trainer != null && projection != null) {
            throw new IllegalArgumentException("give --train or --model, not both");
        }
        Pipeline pipeline = new Pipeline(settings);
        Gallery set = new Gallery(input.gallery().on(threads.count()).entries(files, pipeline), projection);
        return evaluator.againstItself(
                pipeline,
                set,
                threads.count(),
                protocols -> split != null
                        ? protocols.perLabel(split, trainer)
                        : retrieval ? protocols.retrieval() : protocols.leaveOneOut());
    }

    private String protocol() {
        if (splitting != null) {
            return names(files) + ": " + splitting.describe();
        }
        return names(files)
                + (leaveOneOut ? ": leave-one-out" : retrieval ? ": retrieval" : " against " + names(gallery));
    }

    private int publish(Evaluation evaluation) {
        Listing.line(
                switch (format) {
                    case TABLE -> TextReport.of(evaluation);
                    case JSON -> JsonReport.of(evaluation).toPrettyString();
                    case JSONL -> JsonReport.of(evaluation).toString();
                });
        if (report != null) {
            OutputFile.write(report, HtmlReport.of(evaluation).getBytes(UTF_8));
        }
        if (evaluation.gates().isEmpty()) {
            evaluation.blindSpots().forEach(Messages::warn);
        }
        return status(evaluation.failures());
    }

    /** The exit status of a gate, which names its failures on standard error. */
    static int status(List<String> failures) {
        if (failures.isEmpty()) {
            return 0;
        }
        System.err.println(TerminalText.line("shapeline: failed: " + String.join("; ", failures)));
        return GATE_FAILED;
    }

    private static String names(List<Path> paths) {
        return paths.get(0) + (paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more");
    }
}
