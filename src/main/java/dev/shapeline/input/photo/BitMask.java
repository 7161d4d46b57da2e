package dev.shapeline.input.photo;

/** A binary image, with 64 pixels to a word. Outside it, no pixel is set. */
public final class BitMask {
    /** The four sides of a pixel, clockwise from the top. */
    static final int TOP = 0;

    static final int RIGHT = 1;
    static final int BOTTOM = 2;
    static final int LEFT = 3;

    final int width;
    final int height;
    /** Each row ends with a pixel that is never set, and the rows lie between two empty ones. */
    private final int stride;

    private final long[] words;

    interface PixelVisitor {
        void visit(int x, int y);
    }

    interface SideVisitor {
        void visit(int x, int y, int side);
    }

    public BitMask(int width, int height) {
        this.width = width;
        this.height = height;
        stride = width / Long.SIZE + 1;
        words = new long[stride * (height + 2) + 1];
    }

    /** The step across a side. */
    static int dx(int side) {
        return (2 - side) * (side & 1);
    }

    static int dy(int side) {
        return (side - 1) * (~side & 1);
    }

    public void set(int x, int y) {
        add(x, y, 1);
    }

    /** Sets the pixels from (x, y) on whose bits are set, all of which are in one word. */
    void add(int x, int y, long bits) {
        words[word(x, y)] |= bits << x;
    }

    void flip(int x, int y) {
        words[word(x, y)] ^= 1L << x;
    }

    /** For a pixel of the image or next to it. */
    boolean get(int x, int y) {
        return ((words[word(x, y)] >>> x) & 1) != 0;
    }

    boolean holds(int x, int y) {
        return x >= 0 && y >= 0 && x < width && y < height;
    }

    private int word(int x, int y) {
        return 1 + (y + 1) * stride + (x >> 6);
    }

    /** The number of pixels that differ from the one to the left or above. */
    long changes() {
        long count = 0;
        for (int i = word(0, 0), end = word(0, height); i < end; i++) {
            count += Long.bitCount((words[i] ^ leftOf(i)) | (words[i] ^ words[i - stride]));
        }
        return count;
    }

    /** Visits the first pixel of each run and the one after its last, row by row. */
    void forEachRunEnd(PixelVisitor visitor) {
        for (int y = 0; y < height; y++) {
            for (int k = 0, i = word(0, y); k < stride; k++, i++) {
                visitBits(words[i] ^ leftOf(i), k, y, visitor);
            }
        }
    }

    /** Visits each set pixel that has a side on a pixel of the image that is not, row by row. */
    void forEachEdgePixel(PixelVisitor visitor) {
        for (int y = 0; y < height; y++) {
            for (int k = 0, i = word(0, y); k < stride; k++, i++) {
                if (words[i] != 0) {
                    long left = leftOf(i) | (k == 0 ? 1 : 0);
                    long right =
                            (words[i] >>> 1) | (words[i + 1] << 63) | (k == (width - 1) >> 6 ? 1L << (width - 1) : 0);
                    long up = y == 0 ? -1 : words[i - stride];
                    long down = y == height - 1 ? -1 : words[i + stride];
                    visitBits(words[i] & ~(left & right & up & down), k, y, visitor);
                }
            }
        }
    }

    /** Goes once round a border, side by side, with the set pixels on the right. Pixels that touch at a corner are joined. */
    void follow(int firstX, int firstY, int firstSide, SideVisitor visitor) {
        int x = firstX;
        int y = firstY;
        int side = firstSide;
        do {
            visitor.visit(x, y, side);
            int outX = dx(side);
            int outY = dy(side);
            if (get(x - outY + outX, y + outX + outY)) {
                x += outX - outY;
                y += outX + outY;
                side = (side + 3) & 3;
            } else if (get(x - outY, y + outX)) {
                x -= outY;
                y += outX;
            } else {
                side = (side + 1) & 3;
            }
        } while (x != firstX || y != firstY || side != firstSide);
    }

    private long leftOf(int i) {
        return (words[i] << 1) | (words[i - 1] >>> 63);
    }

    private static void visitBits(long bits, int column, int y, PixelVisitor visitor) {
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            visitor.visit(column * Long.SIZE + Long.numberOfTrailingZeros(rest), y);
        }
    }
}
