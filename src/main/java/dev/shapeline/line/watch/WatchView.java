package dev.shapeline.line.watch;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the watch knows of the whole line, the same on every instance. It is read from topics, and so is a few seconds
 * old. Safe to share between threads; only the methods that say so block.
 */
public interface WatchView {
    /** The answers of all labels and cameras in one window. */
    record TrendPoint(Instant start, Instant end, Map<String, Long> verdicts) {
        /** From the closing of a window to its being read here. */
        private static final long UNDER_WAY_MS = 5_000;

        /** Each label closes its own window, a rare one last. Until then the counts are too low. */
        public boolean isComplete(Instant now) {
            long grace = Statistics.graceMs(Duration.between(start, end).toMillis());
            return !now.isBefore(end.plusMillis(grace + UNDER_WAY_MS));
        }
    }

    /** False until the topics have been read to their ends. Before that, the other methods give too little. */
    boolean isLoaded();

    /** Empty before the first answer. */
    Optional<Totals> totals();

    /** The latest closed windows of the whole line, oldest first. A window without parts is left out. */
    List<TrendPoint> trend();

    /** The latest closed windows of each label and camera, in the order in which they closed. */
    List<Statistics> windows();

    /** All alerts that hold and the latest that were cleared, oldest first. */
    List<Alert> alerts();

    /** The groups of unknown parts, largest first. */
    List<UnknownGroup> groups();

    /** Searches the latest answers for an id or a trigger. It blocks for up to some seconds. */
    FoundParts find(String idOrTrigger, int most);
}
