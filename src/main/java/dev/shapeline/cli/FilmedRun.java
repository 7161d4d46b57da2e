package dev.shapeline.cli;

import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.video.VideoReader;
import dev.shapeline.input.video.VideoSource;
import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.study.simulate.FilmedBelt;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Feeds the video of a simulated belt to a line, and prints the decisions with a running tally against the truth. */
final class FilmedRun extends TalliedOutcomes {
    private final FilmedBelt belt;

    FilmedRun(FilmedBelt belt, AnswerPrinter printer) {
        super(printer);
        this.belt = belt;
    }

    /** Blocks until the belt is empty, at {@code rate} parts a second or as fast as the machine allows. */
    void run(Conversation conversation, double rate) {
        double framesPerSecond = rate * FilmedBelt.FRAMES_PER_PART;
        long start = System.nanoTime();
        VideoReader.Sink sink = new VideoReader.Sink() {
            @Override
            public void frame(Supplier<List<Shape>> contours, long bytes) {
                contours.get().forEach(shape -> conversation.send(shape.withMmPerUnit(FilmedBelt.MM_PER_PIXEL)));
            }

            @Override
            public void idle() {}
        };
        try (InputStream video = belt.video(
                framesPerSecond,
                frame -> LockSupport.parkNanos((long) (frame * 1e9 / framesPerSecond) - (System.nanoTime() - start)))) {
            new VideoReader(new VideoSource(new InputFile(Path.of("belt"), false, null)), ReadOptions.DEFAULT, sink)
                    .read(video, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        conversation.finish();
        requireAllAnswered();
    }

    @Override
    public void accept(Outcome outcome) {
        super.accept(outcome);
        MatchEvent event = outcome.event();
        Part part = event == null ? null : event.part();
        Part.Motion motion = part == null ? null : part.motion();
        if (event != null && motion != null) {
            count(belt.at(motion.frameNumber(), motion.x(), motion.y()), event.answer());
        }
    }
}
