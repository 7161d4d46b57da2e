package dev.shapeline.input.photo;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Finds the least and the greatest level in each tile. Rows are copied, since Java 17 vectorises only loops whose arrays share one index. */
final class TileBounds {
    /** The highest bit of each byte of a word. */
    private static final long TOPS = 0x8080808080808080L;

    private TileBounds() {}

    static void find(Greys image, Field into) {
        if (image instanceof Greys.Bytes bytes) {
            ofBytes(bytes, into);
        } else {
            ofFloats(image, into);
        }
    }

    private static void ofFloats(Greys image, Field into) {
        float[] row = new float[into.tiles.across * Tiles.SIDE];
        float[] low = new float[row.length];
        float[] high = new float[row.length];
        for (int top = 0, tile = 0; top < image.height; top += Tiles.SIDE) {
            Arrays.fill(low, Float.POSITIVE_INFINITY);
            Arrays.fill(high, Float.NEGATIVE_INFINITY);
            for (int y = top; y < Math.min(image.height, top + Tiles.SIDE); y++) {
                image.copy(y * image.width, row, 0, image.width);
                Arrays.fill(row, image.width, row.length, row[image.width - 1]);
                lower(low, row);
                raise(high, row);
            }
            // Each column takes in its neighbours, until the first of a tile has all of the tile's.
            for (int shift = 1; shift < Tiles.SIDE; shift *= 2) {
                System.arraycopy(low, shift, row, 0, row.length - shift);
                lower(low, row);
                System.arraycopy(high, shift, row, 0, row.length - shift);
                raise(high, row);
            }
            for (int left = 0; left < row.length; left += Tiles.SIDE, tile++) {
                into.least[tile] = low[left];
                into.most[tile] = high[left];
            }
        }
    }

    private static void lower(float[] low, float[] row) {
        for (int x = 0; x < row.length; x++) {
            low[x] = Math.min(low[x], row[x]);
        }
    }

    private static void raise(float[] high, float[] row) {
        for (int x = 0; x < row.length; x++) {
            high[x] = Math.max(high[x], row[x]);
        }
    }

    /** Eight pixels to a word, and so two words to a tile's row. */
    private static void ofBytes(Greys.Bytes image, Field into) {
        byte[] row = new byte[into.tiles.across * Tiles.SIDE];
        LongBuffer view = ByteBuffer.wrap(row).order(ByteOrder.nativeOrder()).asLongBuffer();
        long[] words = new long[view.capacity()];
        long[] low = new long[words.length];
        long[] high = new long[words.length];
        for (int top = 0, tile = 0; top < image.height; top += Tiles.SIDE) {
            Arrays.fill(low, -1);
            Arrays.fill(high, 0);
            for (int y = top; y < Math.min(image.height, top + Tiles.SIDE); y++) {
                System.arraycopy(image.bytes, image.first + y * image.width, row, 0, image.width);
                Arrays.fill(row, image.width, row.length, row[image.width - 1]);
                view.get(0, words);
                lower(low, words);
                raise(high, words);
            }
            for (int i = 0; i < words.length; i += 2, tile++) {
                long least = lesser(low[i], low[i + 1]);
                long most = greater(high[i], high[i + 1]);
                for (int shift = Integer.SIZE; shift >= Byte.SIZE; shift /= 2) {
                    least = lesser(least, least >>> shift);
                    most = greater(most, most >>> shift);
                }
                into.least[tile] = image.levels[(int) least & 0xff];
                into.most[tile] = image.levels[(int) most & 0xff];
            }
        }
    }

    private static void lower(long[] low, long[] row) {
        for (int i = 0; i < row.length; i++) {
            low[i] = lesser(low[i], row[i]);
        }
    }

    private static void raise(long[] high, long[] row) {
        for (int i = 0; i < row.length; i++) {
            high[i] = greater(high[i], row[i]);
        }
    }

    private static long lesser(long one, long other) {
        return one ^ ((one ^ other) & notBelow(one, other));
    }

    private static long greater(long one, long other) {
        return other ^ ((one ^ other) & notBelow(one, other));
    }

    /** All bits of each byte in which one word is at least the other. Where the top bits are equal, the borrow from the lower seven tells. */
    private static long notBelow(long one, long other) {
        long lower = (one | TOPS) - (other & ~TOPS);
        long tops = (lower ^ ((lower ^ one) & (one ^ other))) & TOPS;
        return tops | (tops - (tops >>> 7));
    }
}
