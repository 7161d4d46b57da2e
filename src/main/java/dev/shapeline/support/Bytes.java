package dev.shapeline.support;

import java.nio.ByteBuffer;

/** Byte buffers as arrays. */
public final class Bytes {
    private Bytes() {}

    /** A copy of what remains in a buffer, whose position stays. */
    public static byte[] of(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}
