package dev.shapeline.input.video;

import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a camera's frames as they come, on a thread of its own, and keeps only the newest few. A frame that is dropped, or
 * missed while the camera was away, keeps its number, so that the gap shows wherever the frames go.
 */
final class LiveFrames implements AutoCloseable {
    private static final int KEPT = 3;

    /** What a source that states no rate is taken to have, to count the frames of an outage. */
    private static final double USUAL_RATE = 30;

    private final InputFile source;
    private final Supplier<InputStream> connect;
    private final boolean reconnects;
    private final Patience patience;
    private final Consumer<String> warnings;
    private final BlockingQueue<Frame> frames = new ArrayBlockingQueue<>(KEPT);
    private final AtomicLong dropped = new AtomicLong();
    private final Thread reader = new Thread(this::read, "camera");

    private volatile @Nullable InputStream connection;
    private volatile @Nullable InputException failure;
    private volatile @Nullable String lost;
    private volatile boolean ended;

    /** When the connection is given up unless a frame comes, by {@link System#nanoTime}. */
    private volatile long due;

    private long number = -1;
    private long cameAt;

    /** How long a camera may take for its first frame and for each further one, and the pause before it is tried again. */
    record Patience(Duration first, Duration further, Duration retry) {
        static final Patience USUAL =
                new Patience(Duration.ofSeconds(20), Duration.ofSeconds(3), Duration.ofSeconds(1));
    }

    /** {@code reconnects}: false for a pipe, which cannot be opened again, and may be silent for any time. */
    LiveFrames(
            InputFile source,
            Supplier<InputStream> connect,
            boolean reconnects,
            Patience patience,
            Consumer<String> warnings) {
        this.source = source;
        this.connect = connect;
        this.reconnects = reconnects;
        this.patience = patience;
        this.warnings = warnings;
        due = System.nanoTime() + patience.first.toNanos();
        reader.setDaemon(true);
        reader.start();
    }

    /** The oldest frame that is kept, or null if none comes within a moment. */
    @Nullable
    Frame next() throws InterruptedException {
        Frame frame = frames.poll(50, TimeUnit.MILLISECONDS);
        if (frame == null && System.nanoTime() - due > 0) {
            lost = lost == null ? "no frame comes" : lost;
            disconnect();
        }
        return frame;
    }

    boolean hasWaiting() {
        return !frames.isEmpty();
    }

    /** Whether every frame has been taken. Throws what ended a pipe, or kept a camera from giving even one frame. */
    boolean hasEnded() {
        boolean over = ended && frames.isEmpty();
        InputException fault = failure;
        if (over && fault != null) {
            throw fault;
        }
        return over;
    }

    /** Why the camera is away, or null. */
    @Nullable
    String lost() {
        return lost;
    }

    long dropped() {
        return dropped.get();
    }

    private void read() {
        try {
            while (!ended) {
                InputException fault = readUntilLost();
                if (!reconnects || number < 0) {
                    failure = fault == null && number < 0 ? source.error("no frame came") : fault;
                    return;
                }
                if (lost == null) {
                    lost = fault == null
                            ? "its stream has ended"
                            : String.valueOf(fault.getMessage()).replace(source.name() + ": ", "");
                }
                Thread.sleep(patience.retry.toMillis());
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } finally {
            ended = true;
        }
    }

    private @Nullable InputException readUntilLost() {
        due = System.nanoTime() + patience.first.toNanos();
        try (InputStream in = connect.get()) {
            connection = in;
            Y4mReader video = new Y4mReader(source, in, warnings);
            for (Frame frame = video.next(); frame != null && !ended; frame = video.next()) {
                keep(frame);
            }
            return null;
        } catch (IOException e) {
            return number < 0 && lost != null ? source.error("no frame came") : source.error(e);
        } catch (InputException e) {
            return e;
        }
    }

    private void keep(Frame frame) {
        long now = System.nanoTime();
        due = now + patience.further.toNanos();
        double rate = frame.format.rate() > 0 ? frame.format.rate() : USUAL_RATE;
        number += lost == null || number < 0 ? 1 : Math.max(2, Math.round((now - cameAt) / 1e9 * rate));
        cameAt = now;
        lost = null;
        Frame numbered = frame.with(capture -> capture.inFrame(number, null).at(Instant.now()));
        while (!frames.offer(numbered)) {
            if (frames.poll() != null) {
                dropped.incrementAndGet();
            }
        }
    }

    private void disconnect() {
        if (connection instanceof Ffmpeg decoder) {
            decoder.close();
        }
    }

    @Override
    public void close() {
        ended = true;
        reader.interrupt();
        disconnect();
    }
}
