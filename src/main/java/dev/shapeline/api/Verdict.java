package dev.shapeline.api;

/** What was found. A later release may add verdicts, so turn away every part that is not {@link #MATCHED}. */
public enum Verdict {
    /** Within tolerance of one label, and clearly nearer to it than to another. */
    MATCHED,
    /** Two labels fit about as well. */
    AMBIGUOUS,
    /** Recognisably that part, with a flaw. */
    OUT_OF_TOLERANCE,
    /** Nothing taught fits. */
    UNKNOWN,
    /** Not a usable outline. */
    INVALID
}
