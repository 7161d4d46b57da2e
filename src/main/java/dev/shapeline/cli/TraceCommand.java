package dev.shapeline.cli;

import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.support.Progress;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Print the shapes that files hold, as shape records.")
final class TraceCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Photos, drawings, other shape files or folders.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private InputOptions input;

    @Mixin
    private ThreadsOption threads;

    @Override
    public void run() {
        ShapeInput shapes = input.shapes().withoutCamera();
        PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        try (Progress progress = Progress.besideOutput("Tracing", Progress.UNKNOWN)) {
            shapes.map(
                    shapes.files(files),
                    threads.count(),
                    progress,
                    (batch, shape) -> ShapeJson.line(shape),
                    out::println,
                    out::flush);
        } finally {
            out.flush();
        }
    }
}
