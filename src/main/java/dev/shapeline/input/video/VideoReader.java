package dev.shapeline.input.video;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.photo.PhotoReader;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Reads one video as the contours of its frames, each with its frame's number. A recording gives every frame, at the pace of
 * whoever takes them. A live source keeps its own pace, and frames that find no taker are dropped.
 */
public final class VideoReader {
    /** What a live frame counts for in a pool, which then holds three: a frame that waits only grows stale. */
    private static final long LIVE_BYTES = 24 << 20;

    private static final long NANOS_BETWEEN_COUNTS = TimeUnit.SECONDS.toNanos(10);

    /** Takes the frames, on the thread that reads. */
    public interface Sink {
        /** {@code contours} traces the frame, on any thread. Until then it holds about so many {@code bytes}. */
        void frame(Supplier<List<Shape>> contours, long bytes);

        /** No frame is waiting: this is the moment to hand on what is pending. */
        void idle();
    }

    private final VideoSource source;
    private final InputFile file;
    private final ReadOptions options;
    private final Sink sink;
    private final PhotoReader photos;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Consumer<String> warnOnce;

    public VideoReader(VideoSource source, ReadOptions options, Sink sink) {
        this.source = source;
        this.file = source.file();
        this.options = options;
        this.sink = sink;
        if (options.teaching()) {
            throw file.error(
                    "a video cannot be taught: teach from photos, or from some of the lines that `trace` prints of it");
        }
        warnOnce = warning -> {
            if (warned.size() < 100 && warned.add(warning)) {
                options.warnings().accept(warning);
            }
        };
        photos = new PhotoReader(options.withWarnings(warnOnce));
    }

    /** Whether a pipe begins as a video does, and so holds no records. It must support marks. */
    public static boolean recognises(InputStream pipe) throws IOException {
        pipe.mark(1);
        int first = pipe.read();
        pipe.reset();
        return first == Y4mReader.SIGNATURE.charAt(0);
    }

    /** Reads a stream in YUV4MPEG2 to its end. */
    public void read(InputStream in, boolean live) throws IOException {
        if (live) {
            follow(() -> in, false, LiveFrames.Patience.USUAL);
        } else {
            play(new Y4mReader(file, in, warnOnce));
        }
    }

    /** Reads the source through ffmpeg. A camera is read until the thread is interrupted. */
    public void decode() throws IOException {
        decode(Ffmpeg.PROGRAM, LiveFrames.Patience.USUAL);
    }

    void decode(String program, LiveFrames.Patience patience) throws IOException {
        if (source.isCamera()) {
            follow(() -> Ffmpeg.decode(program, source, warning -> {}), true, patience);
            return;
        }
        try (InputStream in = Ffmpeg.decode(program, source, warnOnce)) {
            read(in, false);
        }
    }

    /** It reads one frame ahead, so that the last can say so, even where the video then proves damaged. */
    private void play(Y4mReader video) throws IOException {
        Frame next = video.next();
        if (next == null) {
            throw file.error("the video has no frames");
        }
        for (long count = 0; next != null; count++) {
            long number = count;
            double rate = next.format.rate();
            Frame frame = next.with(capture -> capture.inFrame(number, rate > 0 ? number / rate : null));
            next = null;
            try {
                next = video.next();
            } finally {
                hand(next == null ? frame.with(Capture::asLastFrame) : frame, frame.format.frameBytes());
            }
        }
    }

    void follow(Supplier<InputStream> connect, boolean reconnects, LiveFrames.Patience patience) {
        Tally tally = new Tally();
        try (LiveFrames live = new LiveFrames(file, connect, reconnects, patience, warnOnce)) {
            try {
                while (!live.hasEnded()) {
                    if (!live.hasWaiting()) {
                        sink.idle();
                    }
                    String lost = live.lost();
                    Frame frame = live.next();
                    if (frame != null) {
                        tally.came(frame, live.dropped());
                        hand(frame, LIVE_BYTES);
                    } else if (lost != null) {
                        tally.lost(lost);
                    }
                }
            } finally {
                tally.sayDropped(live.dropped());
            }
            notice(Capture.NONE.inFrame(tally.number + 1, null).asLastFrame());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    /** Tells the user, and the line, how a live source is doing. */
    private final class Tally {
        private long number = -1;
        private boolean away;
        private long dropsSaid;
        private long saidAt = System.nanoTime() - NANOS_BETWEEN_COUNTS;

        void came(Frame frame, long dropped) {
            number = requireNonNull(frame.capture.frameNumber());
            if (away) {
                away = false;
                options.warnings().accept(source.name() + ": the camera is back");
            }
            if (System.nanoTime() - saidAt >= NANOS_BETWEEN_COUNTS) {
                sayDropped(dropped);
            }
        }

        void lost(String why) {
            if (!away && number >= 0) {
                away = true;
                options.warnings().accept(source.name() + ": the camera is lost, and awaited: " + why);
                notice(Capture.NONE.inFrame(number, null).asLost(source.name() + ": " + why));
            }
        }

        void sayDropped(long dropped) {
            if (dropped > dropsSaid) {
                dropsSaid = dropped;
                saidAt = System.nanoTime();
                options.warnings()
                        .accept(source.name() + ": " + dropped
                                + " frames were dropped, since they came faster than they were decided");
            }
        }
    }

    private void notice(Capture capture) {
        sink.frame(() -> List.of(Shape.of(id(capture), null, Ring.of()).withCapture(capture.asPart(0, 0))), 0);
    }

    private void hand(Frame frame, long bytes) {
        sink.frame(() -> contours(frame), bytes);
    }

    /** One frame of noise, as after a flash or a fault of transmission, is passed over like one that was dropped. */
    private List<Shape> contours(Frame frame) {
        List<Shape> shapes;
        try {
            shapes = photos.frame(file, frame.photo(options.photo()));
        } catch (InputException e) {
            if (e.kind() != InputException.Kind.TOO_LARGE) {
                throw e;
            }
            warnOnce.accept(source.name() + ": frames that show only noise are passed over");
            return List.of();
        }
        boolean empty = shapes.get(0).outline().size() == 0;
        return IntStream.range(0, shapes.size())
                .mapToObj(i -> shapes.get(i)
                        .withId(id(frame.capture) + (shapes.size() == 1 ? "" : "#" + (i + 1)))
                        .withCapture(shapes.get(i)
                                .capture()
                                .or(frame.capture)
                                .asPart(empty ? 0 : i + 1, empty ? 0 : shapes.size())))
                .toList();
    }

    private String id(Capture capture) {
        return source.name() + "@" + capture.frameNumber();
    }
}
