package dev.shapeline.core.match.answer;

import org.jspecify.annotations.Nullable;

/** Why a part was not matched, for programs. The reason says the same for people. */
public enum Cause {
    /** A stretch of outline or hole is beyond its limit. */
    FLAW,
    /** A hole is missing, or there is one too many. */
    HOLES,
    /** A measure is outside its limits, or its feature is missing. */
    MEASURE,
    /** A taught shape at a size that was not taught. */
    WRONG_SIZE,
    /** It lies on a side that its entry refuses. */
    FLIPPED,
    /** Several parts in one outline. */
    TOUCHING,
    NOTHING_FITS,
    /** Another label fits about as well. */
    RIVAL,
    /** Not a usable outline. */
    UNUSABLE,
    /** Its size cannot be held against the entry's, or it has no scale and the settings require one. */
    NO_SCALE,
    /** Its camera is not on the line, or the calibration does not cover it. */
    CAMERA,
    /** Deciding would have taken more work than the budget. */
    TOO_COSTLY,
    /** A camera of its station gave no view that is certainly this part's. */
    MISSING_VIEW,
    /** A followed part that may have been taken for another. */
    IDENTITY,
    /** A cause of a later version. */
    OTHER;

    /**
     * Whether the deviation of a part with this cause, or with none, says how far its edges are off. That of a missing or an
     * extra hole is the way to some other edge, which says nothing.
     */
    public static boolean leavesADeviation(@Nullable Cause cause) {
        return cause != HOLES;
    }
}
