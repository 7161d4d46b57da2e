package dev.shapeline.line.sorting;

import dev.shapeline.line.event.DeadLetter;

/** Sends the record at hand to the dead letters. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_REASON = 1_000;

    private final DeadLetter.Cause kind;

    Refusal(DeadLetter.Cause kind, String reason) {
        super(brief(reason), null, false, false);
        this.kind = kind;
    }

    DeadLetter.Cause kind() {
        return kind;
    }

    /** A reason may quote what a sender wrote, at any length. */
    static String brief(String reason) {
        return reason.length() <= LONGEST_REASON ? reason : reason.substring(0, LONGEST_REASON) + "...";
    }
}
