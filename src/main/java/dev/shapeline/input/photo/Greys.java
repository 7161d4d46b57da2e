package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import org.jspecify.annotations.Nullable;

/**
 * A level for each pixel, row by row. A camera's bytes stay bytes: tracing looks closely only along the edges, and turning all
 * pixels into floats would take a third of its time. Safe on any thread.
 */
public abstract sealed class Greys {
    public final int width;
    public final int height;

    private Greys(int width, int height) {
        this.width = width;
        this.height = height;
    }

    public static Greys of(GrayF32 image) {
        return new Floats(image.isSubimage() ? image.clone() : image);
    }

    /** The {@code bytes} from {@code first} on, which are not copied. {@code levels}: what each of the 256 stands for. */
    public static Greys of(int width, int height, byte[] bytes, int first, float[] levels) {
        Greys stored = new Bytes(width, height, bytes, first, levels);
        for (int i = 1; i < levels.length; i++) {
            // The bounds of tiles are found among the bytes, which a shuffled palette would mislead.
            if (levels[i] < levels[i - 1]) {
                return of(stored.floats());
            }
        }
        return stored;
    }

    abstract float at(int index);

    final float at(int x, int y) {
        return at(y * width + x);
    }

    /** Copies the levels of so many pixels in a row. */
    abstract void copy(int index, float[] into, int start, int count);

    public abstract GrayF32 floats();

    private static final class Floats extends Greys {
        private final GrayF32 image;

        Floats(GrayF32 image) {
            super(image.width, image.height);
            this.image = image;
        }

        @Override
        float at(int index) {
            return image.data[index];
        }

        @Override
        void copy(int index, float[] into, int start, int count) {
            System.arraycopy(image.data, index, into, start, count);
        }

        @Override
        public GrayF32 floats() {
            return image;
        }
    }

    static final class Bytes extends Greys {
        final byte[] bytes;
        final int first;
        final float[] levels;

        private volatile @Nullable GrayF32 floats;

        private Bytes(int width, int height, byte[] bytes, int first, float[] levels) {
            super(width, height);
            this.bytes = bytes;
            this.first = first;
            this.levels = levels;
        }

        @Override
        float at(int index) {
            return levels[bytes[first + index] & 0xff];
        }

        @Override
        void copy(int index, float[] into, int start, int count) {
            for (int i = 0; i < count; i++) {
                into[start + i] = at(index + i);
            }
        }

        @Override
        public GrayF32 floats() {
            GrayF32 image = floats;
            if (image == null) {
                image = new GrayF32(width, height);
                copy(0, image.data, 0, image.data.length);
                floats = image;
            }
            return image;
        }
    }
}
