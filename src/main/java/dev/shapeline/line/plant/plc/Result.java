package dev.shapeline.line.plant.plc;

import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.plant.link.Brief;
import org.apache.kafka.common.TopicPartition;

/**
 * A part's result while it waits for a PLC. It keeps none of the event that it came from.
 *
 * @param partition with {@code offset}, where it can be read again
 */
record Result(Decision onArrival, Decision whenLate, int bytes, TopicPartition partition, long offset) {
    /** Far above any id or trigger that a controller has room for, and as much as a decision's attributes may take. */
    private static final int LONGEST_TEXT = 8_192;

    static Result of(Outcome outcome, TopicPartition partition, long offset, long now) {
        Decision first = Brief.of(outcome.decision(now), LONGEST_TEXT);
        Decision late = first.late() ? first : Brief.of(outcome.decision(first.expiresAt() + 1), LONGEST_TEXT);
        return new Result(first, late, 2 * Brief.bytes(first), partition, offset);
    }

    /** What a gate is told at a time in milliseconds since 1970. */
    Decision at(long now) {
        return now > onArrival.expiresAt() ? whenLate : onArrival;
    }
}
