package dev.shapeline.support;

import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A bar on standard error. It appears only in a command, on a terminal and once the work has taken a second, and is wiped when closed.
 * Any thread may step it.
 */
public final class Progress implements AutoCloseable {
    public static final long UNKNOWN = -1;

    private static final long QUIET_NANOS = 1_000_000_000;
    private static final int WIDTH = 79;

    private static volatile boolean allowed;

    private final String task;
    private final long start = System.nanoTime();
    private long total;
    private long done;
    private boolean besideOutput;
    private boolean decided;
    private boolean closed;
    private @Nullable ProgressBar bar;

    /** {@code total}: the number of steps, or {@link #UNKNOWN}. */
    public Progress(String task, long total) {
        this.task = task;
        this.total = total;
    }

    /** Lets bars appear from here on. Inside somebody else's program, the terminal is not ours. */
    public static void allow() {
        allowed = true;
    }

    /** For work that prints as it goes: when standard output is the terminal, its lines are the progress. */
    public static Progress besideOutput(String task, long total) {
        Progress progress = new Progress(task, total);
        progress.besideOutput = true;
        return progress;
    }

    /** Corrects the number of steps. */
    public synchronized void expect(long steps) {
        total = steps;
    }

    public synchronized void step() {
        done++;
        if (!decided && System.nanoTime() - start > QUIET_NANOS) {
            decided = true;
            bar = allowed && isTerminal(2) && !(besideOutput && isTerminal(1)) ? newBar() : null;
        }
        if (bar != null) {
            bar.maxHint(total == UNKNOWN ? UNKNOWN : Math.max(total, done)).stepTo(done);
        }
    }

    @Override
    public synchronized void close() {
        decided = true;
        if (bar != null) {
            draw(" ".repeat(WIDTH), true);
            bar.close();
            bar = null;
        }
    }

    private ProgressBar newBar() {
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .startsFrom(done, Duration.ofNanos(System.nanoTime() - start))
                .setStyle(ProgressBarStyle.ASCII)
                .setSpeedUnit(ChronoUnit.SECONDS)
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(text -> draw(text, false), WIDTH))
                .build();
    }

    /** The cursor goes back to the start of the line, so that a warning overwrites the bar. */
    private void draw(String text, boolean last) {
        synchronized (Progress.class) {
            if (!closed) {
                closed = last;
                System.err.print(text + "\r");
                System.err.flush();
            }
        }
    }

    /** Java knows only whether standard input and output both are terminals, and output is often sent to a file. */
    private static boolean isTerminal(int descriptor) {
        try {
            ProcessBuilder test = new ProcessBuilder("test", "-t", Integer.toString(descriptor)).inheritIO();
            return test.start().onExit().join().exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
