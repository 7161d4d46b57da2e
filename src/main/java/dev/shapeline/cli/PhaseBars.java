package dev.shapeline.cli;

import dev.shapeline.study.replay.Run;
import dev.shapeline.support.Progress;
import org.jspecify.annotations.Nullable;

/** One {@link Progress} after another, for the passes of a replay. */
final class PhaseBars implements Run.Phases, AutoCloseable {
    private final boolean besideOutput;
    private @Nullable Progress bar;

    /** {@code besideOutput}: whether the last pass prints a line for each contour. */
    PhaseBars(boolean besideOutput) {
        this.besideOutput = besideOutput;
    }

    @Override
    public Runnable begin(String name, long steps, boolean last) {
        close();
        bar = besideOutput && last ? Progress.besideOutput(name, steps) : new Progress(name, steps);
        return bar::step;
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
