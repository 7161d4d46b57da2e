package dev.shapeline.core.match.answer;

import dev.shapeline.core.inspect.Fit;
import org.jspecify.annotations.Nullable;

/**
 * One part of a heap, judged as a single part is by what is seen of it.
 *
 * @param entryId the entry whose pose the fit gives
 * @param clearance from its pick point, or its centroid, to the nearest other thing in the heap, in the units of its
 *     tolerance; 0 where another part lies over that point
 */
public record Member(
        Verdict verdict,
        @Nullable String label,
        @Nullable Cause cause,
        @Nullable String reason,
        String entryId,
        Fit fit,
        double clearance) {}
