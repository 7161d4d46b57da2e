package dev.shapeline.line.plant.plc;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * What is kept of a PLC over a restart.
 *
 * @param offsets where the results begin that it has not acknowledged
 */
record Bookmark(Map<TopicPartition, Long> offsets, Notes notes) {
    static final Bookmark NONE = new Bookmark(Map.of(), new Notes(false, false, 0));

    /**
     * Stored as JSON, by these names.
     *
     * @param gate whether it has ever acknowledged a result
     * @param recipe the number that it has been repeating, or 0
     */
    record Notes(boolean gate, boolean overrun, int recipe) {}
}
