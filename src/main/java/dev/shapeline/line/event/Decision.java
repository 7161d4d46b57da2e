package dev.shapeline.line.event;

import dev.shapeline.support.Records;
import org.jspecify.annotations.Nullable;

/** An answer or a dead letter as it goes out to the plant. schemas/decision.avsc describes the fields. */
public record Decision(
        @Nullable String id,
        @Nullable String trigger,
        @Nullable String camera,
        @Nullable Integer part,
        @Nullable Integer parts,
        String verdict,
        @Nullable String label,
        int bin,
        boolean late,
        int decidedBin,
        @Nullable String recipe,
        @Nullable String cause,
        @Nullable String reason,
        @Nullable Double deviation,
        @Nullable Double tolerance,
        @Nullable Boolean mirrored,
        @Nullable Double worldX,
        @Nullable Double worldY,
        @Nullable Double worldRotationDeg,
        @Nullable String attributes,
        @Nullable Long galleryRevision,
        int sourcePartition,
        long sourceOffset,
        long seenAt,
        long expiresAt,
        @Nullable String station,
        @Nullable Integer views,
        @Nullable Long frameNumber,
        @Nullable Double x,
        @Nullable Double y,
        @Nullable Double velocityX,
        @Nullable Double velocityY,
        @Nullable Double worldVelocityX,
        @Nullable Double worldVelocityY,
        @Nullable String measurements) {
    public static final String DEAD_LETTER = "DEAD_LETTER";

    /** The same with bin 0, for a link that cannot pass it on safely. */
    public Decision turnedAway() {
        return Records.with(this, "bin", 0);
    }
}
