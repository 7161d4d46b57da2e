package dev.shapeline.line.event;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which contours have had an outcome, so that a repeat can be dropped. The outcomes of one partition of contours may come
 * on several partitions, and so in any order: each offset has a bit of its own. Use it from one thread.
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

    /** Notes an outcome of the contour at this place. */
    public Turn note(int partition, long offset) {
        long number = Math.floorDiv(offset, OFFSETS_PER_BLOCK);
        String key = partition + "/" + Math.floorMod(number, blocks);
        Block block = load.apply(key);
        if (block == null || block.number < number) {
            block = new Block();
            block.number = number;
        } else if (block.number > number) {
            return Turn.FORGOTTEN;
        }
        int bit = Math.floorMod(offset, OFFSETS_PER_BLOCK);
        if ((block.bits[bit / 8] & (1 << (bit % 8))) != 0) {
            return Turn.REPEAT;
        }
        block.bits[bit / 8] = (byte) (block.bits[bit / 8] | (1 << (bit % 8)));
        save.accept(key, block);
        return Turn.FIRST;
    }

    public boolean isRepeat(Source source) {
        return note(source.partition(), source.offset()) == Turn.REPEAT;
    }
}
