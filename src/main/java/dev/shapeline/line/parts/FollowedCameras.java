package dev.shapeline.line.parts;

import dev.shapeline.support.TerminalText;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How the cameras fare whose parts this instance follows. Safe on any thread. */
public final class FollowedCameras {
    private final Map<String, String> troubles = new ConcurrentHashMap<>();
    private final Counter dropped;

    public FollowedCameras(MeterRegistry meters) {
        dropped = Counter.builder("shapeline.frames.dropped")
                .description("Frames of followed cameras that are missing, by their numbers")
                .register(meters);
    }

    /** What is wrong now, such as a speck on the glass, under "camera NAME". */
    public Map<String, String> troubles() {
        return Map.copyOf(troubles);
    }

    void dropped(long frames) {
        dropped.increment((double) frames);
    }

    void report(String camera, List<String> wrong) {
        troubles.compute(
                TerminalText.line("camera " + camera).strip(),
                (name, before) -> wrong.isEmpty() ? null : TerminalText.line(String.join("; ", wrong)));
    }
}
