package dev.shapeline.input.photo;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/**
 * Weighs the tags of a TIFF or an Exif block before a reader copies them. Thousands of tags can all name the same bytes, and so
 * stand for gigabytes.
 */
final class TiffTags {
    /** Beyond the block's own length: room for tags that the pages of a file share. */
    private static final int SPARE_BYTES = 8 << 20;

    /** About what a reader needs for a tag, beside its values. */
    private static final int TAG_BYTES = 64;

    /** What a reader needs for one value, by the number of its type. A fraction becomes an object. */
    private static final int[] VALUE_BYTES = {0, 1, 1, 4, 8, 32, 1, 1, 2, 4, 32, 4, 8, 8, 0, 0, 8, 8, 8};

    private static final Set<Integer> POINTERS =
            Set.of(TIFF.TAG_SUB_IFD, TIFF.TAG_EXIF_IFD, TIFF.TAG_GPS_IFD, TIFF.TAG_INTEROP_IFD);

    private static final int BIG_TIFF = 43;

    private final ByteBuffer block;

    /** The bytes of an offset. */
    private final int word;

    private final Deque<Long> waiting = new ArrayDeque<>();
    private long left;

    private TiffTags(ByteBuffer block) {
        this.block = block.order(block.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        word = block.getShort(2) == BIG_TIFF ? 8 : 4;
        left = (long) block.limit() + SPARE_BYTES;
    }

    /** Whether they take little more memory than the block itself. What lies outside the block is the reader's to refuse. */
    static boolean areModest(ByteBuffer block) {
        if (block.limit() < 16) {
            return true;
        }
        TiffTags tags = new TiffTags(block);
        tags.waiting.add(tags.number(tags.word, tags.word));
        while (!tags.waiting.isEmpty() && tags.left >= 0) {
            tags.weigh(tags.waiting.remove());
        }
        return tags.left >= 0;
    }

    /** A directory counts each time that it is named, so a loop of them ends too. */
    private void weigh(long directory) {
        int head = word == 8 ? 8 : 2;
        long count = directory == 0 ? 0 : number(directory, head);
        long at = directory + head;
        for (long i = 0; i < count && at < block.limit() && left >= 0; i++, at += 4 + 2L * word) {
            int type = (int) number(at + 2, 2);
            long values = number(at + 4, word);
            boolean fits = values <= block.limit() && type < VALUE_BYTES.length;
            left -= TAG_BYTES + (fits ? values * VALUE_BYTES[type] : 0);
            if (fits && POINTERS.contains((int) number(at, 2))) {
                int size = type >= 16 ? 8 : 4;
                long first = values * size <= word ? at + 4 + word : number(at + 4 + word, word);
                for (long value = 0; value < values && left >= 0; value++, left -= TAG_BYTES) {
                    waiting.add(number(first + value * size, size));
                }
            }
        }
        if (count > 0) {
            waiting.add(number(at, word));
        }
    }

    /** Without a sign, and 0 outside the block. */
    private long number(long at, int bytes) {
        if (at < 0 || at > block.limit() - bytes) {
            return 0;
        }
        return bytes == 2
                ? block.getChar((int) at)
                : bytes == 4 ? Integer.toUnsignedLong(block.getInt((int) at)) : Math.max(0, block.getLong((int) at));
    }
}
