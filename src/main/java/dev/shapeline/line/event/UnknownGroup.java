package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event of the topic of unknown parts. schemas/unknown-group.avsc describes the fields. */
public record UnknownGroup(
        String group,
        long count,
        Instant firstSeen,
        Instant lastSeen,
        List<String> ids,
        List<Sample> samples,
        @Nullable String relative,
        @Nullable String cause,
        Ring points,
        List<Ring> holes,
        @Nullable Double mmPerUnit) {
    /** Of two parts, either may be the flawed one. */
    public static final int FEWEST_TO_TEACH = 3;

    /** Where the contour of one of its parts is. */
    public record Sample(String id, int partition, long offset, long galleryRevision) {}

    /** Its first part, which is too coarse to teach. */
    public Shape picture() {
        return Shape.of(group, null, points).withRings(points, holes).withMmPerUnit(mmPerUnit);
    }
}
