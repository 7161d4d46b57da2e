package dev.shapeline.line.event;

import dev.shapeline.support.Bytes;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record of the contour topic that got no answer.
 *
 * @param id the contour's, if it could be decoded
 * @param truncated whether part of the record was left out to make the letter fit
 */
public record DeadLetter(
        Source source,
        Cause cause,
        String reason,
        @Nullable String id,
        Map<String, String> attributes,
        @Nullable ByteBuffer value,
        boolean truncated) {

    /** The symbols of the schema's enum. */
    public enum Cause {
        OTHER,
        UNDECODABLE,
        TOO_LARGE,
        GALLERY_BEHIND,
        FAILED
    }

    public DeadLetter withoutValue() {
        return new DeadLetter(source, cause, reason, id, attributes, null, truncated);
    }

    /** A copy of the value. */
    public byte @Nullable [] bytes() {
        return value == null ? null : Bytes.of(value);
    }
}
