package dev.shapeline.core.part.follow;

import java.util.OptionalLong;

/** What it means when a camera's frame number goes down: its counter has wrapped, the frame is a straggler, or it counts anew. */
final class FrameNumbers {
    /** A straggler is at most so many frames behind, which is 10 s at 25 frames a second. */
    private static final int STRAGGLING = 250;

    /** A counter has 8 bits or more. Of so many of its numbers, one may be a frame that was dropped as it wrapped. */
    private static final int FEWEST_NUMBERS = 256;

    private FrameNumbers() {}

    /** How many frames later a frame is. Empty if its number is lower, and the counter has not just wrapped. */
    static OptionalLong between(long before, long now) {
        if (now >= before) {
            return OptionalLong.of(now - before);
        }
        // GigE Vision counts from 1 to 65,535.
        if (before == 0xffff && now == 1) {
            return OptionalLong.of(1);
        }
        long numbers = Long.highestOneBit(Math.max(1, before - 1)) << 1;
        long onward = numbers - before + now;
        return now >= 0 && onward > 0 && onward <= Math.min(STRAGGLING, numbers / FEWEST_NUMBERS)
                ? OptionalLong.of(onward)
                : OptionalLong.empty();
    }

    /** Whether a frame was taken before one that has come already. A camera that counts anew begins at 0 or 1. */
    static boolean isStraggler(long before, long now) {
        return now > 1 && before - now <= STRAGGLING && between(before, now).isEmpty();
    }
}
