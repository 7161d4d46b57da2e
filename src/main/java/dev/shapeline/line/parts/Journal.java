package dev.shapeline.line.parts;

import dev.shapeline.core.part.gather.Gathering;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.StoredFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A gathering as one value of the store: a snapshot, and then the sightings that it has had since, a line each. Writing a busy
 * camera's state anew for each contour would cost more than answering it.
 */
final class Journal {
    /** JSON has this only as an escape. */
    private static final byte BETWEEN = '\n';

    private Journal() {}

    /** The value after a step. {@code sighting} is what the step took, as it was written, or null after any other step. */
    static byte[] after(byte @Nullable [] before, Gathering gathering, byte @Nullable [] sighting, int mostBytes) {
        if (before != null && sighting != null && gathering.follower().isPresent()) {
            int length = before.length + 1 + sighting.length;
            if (length <= Math.min(mostBytes, 2 * endOfLine(before, 0))) {
                return ByteBuffer.allocate(length)
                        .put(before)
                        .put(BETWEEN)
                        .put(sighting)
                        .array();
            }
        }
        return StoredFormat.write(gathering);
    }

    /** What the sightings decide once more has been written already. */
    static Gathering read(byte[] value) {
        int end = endOfLine(value, 0);
        Gathering gathering = StoredFormat.read(Arrays.copyOf(value, end), Gathering.class);
        while (end < value.length) {
            int start = end + 1;
            end = endOfLine(value, start);
            gathering.see(StoredFormat.read(Arrays.copyOfRange(value, start, end), Sighting.class));
        }
        return gathering;
    }

    private static int endOfLine(byte[] value, int from) {
        int at = from;
        while (at < value.length && value[at] != BETWEEN) {
            at++;
        }
        return at;
    }
}
