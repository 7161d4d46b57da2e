package dev.shapeline.study.replay;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.apache.kafka.common.cache.Cache;
import org.apache.kafka.common.cache.LRUCache;

/** Spots a value that a sender has written again, among the most recent ones, by 64 bits of checksum. */
final class Repeats {
    private static final int REMEMBERED = 100_000;

    private final Cache<Long, Boolean> seen = new LRUCache<>(REMEMBERED);

    boolean isRepeat(byte[] value) {
        CRC32 high = new CRC32();
        CRC32C low = new CRC32C();
        high.update(value);
        low.update(value);
        long sum = (high.getValue() << 32) | low.getValue();
        boolean repeat = seen.get(sum) != null;
        seen.put(sum, true);
        return repeat;
    }
}
