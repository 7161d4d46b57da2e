package dev.shapeline.line.event;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which contours have had an outcome, so that a repeat can be dropped. The outcomes of one partition of contours may come
 * on several partitions, and so in any order: each offset has a bit of its own. A log that has lost its last records gives
 * their offsets to new contours, which are told from repeats by their later times. Use it from one thread.
 */
public final class Answered {
    private static final int OFFSETS_PER_BLOCK = 4_096;

    /** A million offsets of each partition, in 128 KB. */
    private static final int RECENT_BLOCKS = 256;

    private final long blocks;
    private final Function<String, @Nullable Block> load;
    private final BiConsumer<String, Block> save;

    /** What an outcome is. */
    public enum Turn {
        FIRST,
        REPEAT,
        /** It lies before the offsets that are remembered, and may be either. */
        FORGOTTEN
    }

    /** The answered ones of a run of offsets. The watch stores its fields by name. */
    public static final class Block {
        private long number;
        private final byte[] bits = new byte[OFFSETS_PER_BLOCK / 8];

        /** The latest time of any contour in it; 0 if that is not known. */
        private long newest;

        /** Once the offsets have gone back while the time went on: the bits of the contours up to the time {@code cut}. */
        private byte @Nullable [] earlier;

        private long cut;

        /** Whether this contour is new to it. */
        private boolean add(int bit, long time) {
            if (newest > 0 && time > newest && BitSet.valueOf(bits).length() > bit) {
                BitSet all = BitSet.valueOf(bits);
                all.or(BitSet.valueOf(requireNonNullElse(earlier, bits)));
                earlier = Arrays.copyOf(all.toByteArray(), bits.length);
                Arrays.fill(bits, (byte) 0);
                cut = newest;
            }
            byte[] own = earlier != null && time <= cut ? earlier : bits;
            if ((own[bit / 8] & (1 << (bit % 8))) != 0) {
                return false;
            }
            own[bit / 8] = (byte) (own[bit / 8] | (1 << (bit % 8)));
            newest = Math.max(newest, time);
            return true;
        }
    }

    private Answered(long blocks, Function<String, @Nullable Block> load, BiConsumer<String, Block> save) {
        this.blocks = blocks;
        this.load = load;
        this.save = save;
    }

    /** Forgets nothing, for a reading that has an end. */
    public static Answered all() {
        Map<String, Block> kept = new HashMap<>();
        return new Answered(Long.MAX_VALUE, kept::get, kept::put);
    }

    /** Remembers the latest offsets of each partition. */
    public static Answered recent() {
        Map<String, Block> kept = new HashMap<>();
        return recent(kept::get, kept::put);
    }

    /** The same, in a store of the caller's. */
    public static Answered recent(Function<String, @Nullable Block> load, BiConsumer<String, Block> save) {
        return new Answered(RECENT_BLOCKS, load, save);
    }

    /** Notes an outcome of the contour at this place, whose record has this timestamp. */
    public Turn note(int partition, long offset, long time) {
        long number = Math.floorDiv(offset, OFFSETS_PER_BLOCK);
        String key = partition + "/" + Math.floorMod(number, blocks);
        Block block = load.apply(key);
        if (block == null || block.number < number) {
            block = new Block();
            block.number = number;
        } else if (block.number > number) {
            return Turn.FORGOTTEN;
        }
        if (!block.add(Math.floorMod(offset, OFFSETS_PER_BLOCK), time)) {
            return Turn.REPEAT;
        }
        save.accept(key, block);
        return Turn.FIRST;
    }

    public boolean isRepeat(Source source, long time) {
        return note(source.partition(), source.offset(), time) == Turn.REPEAT;
    }
}
