package dev.shapeline.core.match.answer;

/** What the line should do with a part. Only {@link #MATCHED} sends it to a label's bin. */
public enum Verdict {
    /** Within tolerance of one label, and clearly nearer to it than to another. */
    MATCHED,
    /** Two labels fit about as well. */
    AMBIGUOUS,
    /** Recognisably that part, with a local flaw. */
    OUT_OF_TOLERANCE,
    /** Nothing taught fits. */
    UNKNOWN,
    /** Not a usable outline. */
    INVALID
}
