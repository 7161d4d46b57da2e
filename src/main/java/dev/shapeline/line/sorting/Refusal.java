package dev.shapeline.line.sorting;

import dev.shapeline.line.event.DeadLetter;
import java.util.stream.Stream;

/** Sends the record at hand to the dead letters. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_REASON = 1_000;

    private final DeadLetter.Cause kind;

    Refusal(DeadLetter.Cause kind, String reason) {
        super(brief(reason), null, false, false);
        this.kind = kind;
    }

    /** Any other fault is the matcher's own, and is told with its place in the code. */
    static Refusal of(Throwable fault) {
        String place = Stream.of(fault.getStackTrace())
                .findFirst()
                .map(at -> " at " + at)
                .orElse("");
        return fault instanceof Refusal known ? known : new Refusal(DeadLetter.Cause.FAILED, fault + place);
    }

    DeadLetter.Cause kind() {
        return kind;
    }

    /** A reason may quote what a sender wrote, at any length. */
    static String brief(String reason) {
        return reason.length() <= LONGEST_REASON ? reason : reason.substring(0, LONGEST_REASON) + "...";
    }
}
