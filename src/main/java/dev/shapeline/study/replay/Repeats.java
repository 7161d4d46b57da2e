package dev.shapeline.study.replay;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Spots a value that a sender has written again, among the most recent ones, by 64 bits of checksum. */
final class Repeats {
    private static final int REMEMBERED = 100_000;

    private final Set<Long> seen = new LinkedHashSet<>();

    boolean isRepeat(byte[] value) {
        CRC32 high = new CRC32();
        CRC32C low = new CRC32C();
        high.update(value);
        low.update(value);
        long sum = (high.getValue() << 32) | low.getValue();
        boolean repeat = seen.remove(sum);
        seen.add(sum);
        if (seen.size() > REMEMBERED) {
            seen.remove(seen.iterator().next());
        }
        return repeat;
    }
}
