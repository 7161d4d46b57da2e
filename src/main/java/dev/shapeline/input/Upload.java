package dev.shapeline.input;

import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.RecordMessage;
import dev.shapeline.input.photo.Pixels;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads what has come over the network, in a bounded share of the heap however many threads call at once. */
public final class Upload {
    /** Of a record, which is read as a stream. It has room for the most points that a shape may have. */
    public static final int LARGEST_RECORD = 8 << 20;

    /** Of any other text, which is read into a tree of some thirty times its size. */
    public static final int LARGEST_TEXT = 4 << 20;

    public static final int MOST_SHAPES = 1_000;

    /** Tracing a colour photo takes up to half of this, and the service needs the rest. */
    private static final int HEAP_BYTES_A_PIXEL = 64;

    /** Of all photos that are being traced at once. */
    public static final int MOST_PIXELS =
            (int) Math.min(Pixels.MOST, Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_PIXEL);

    /** A record up to this size, which most are, never waits for a photo. */
    private static final int SMALL_RECORD = 64 << 10;

    /** Its permits are pixels, each with its share of the heap. */
    private static final Semaphore PIXELS = new Semaphore(MOST_PIXELS, true);

    private Upload() {}

    /**
     * The shapes of a file whose type its name tells.
     *
     * @throws InputException when it is malformed, or past a limit
     */
    public static List<Shape> file(InputFile source, ReadOptions options) {
        Format format = source.isCompressed() ? null : Format.of(source);
        if (format == null) {
            throw source.error("unknown type of file; these are read, unpacked: " + Format.allExtensions());
        }
        return read(source, format, options).stream()
                .map(shape -> ScanOrder.checked(source.name(), shape, options))
                .toList();
    }

    /** The parts in an image of any type, named ID, or ID#1, ID#2 and so on. It throws as {@link #file} does. */
    public static List<Shape> photo(String id, byte[] content, ReadOptions options) {
        List<Shape> parts = read(InputFile.held("the image", () -> content), Format.PHOTO, options);
        return IntStream.range(0, parts.size())
                .mapToObj(i -> parts.get(i).withId(parts.size() == 1 ? id : id + "#" + (i + 1)))
                .toList();
    }

    /** Does some work that decodes photos, one at a time. It throws as {@link #file} does. */
    public static <T> T decoding(List<InputFile> photos, Supplier<T> work) {
        return holding(
                photos.stream()
                        .mapToInt(photo -> photo.parse(file -> pixels(photo, file)))
                        .max()
                        .orElse(0),
                work);
    }

    /** Reads one shape record. A byte of it can take as much heap as a pixel. */
    public static RecordMessage record(byte[] content, String defaultId) {
        return content.length <= SMALL_RECORD
                ? new RecordMessage(content, defaultId)
                : holding(Math.min(content.length, MOST_PIXELS), () -> new RecordMessage(content, defaultId));
    }

    private static <T> T holding(int pixels, Supplier<T> work) {
        PIXELS.acquireUninterruptibly(pixels);
        try {
            return work.get();
        } finally {
            PIXELS.release(pixels);
        }
    }

    private static List<Shape> read(InputFile source, Format format, ReadOptions options) {
        if (format != Format.PHOTO && source.parse(file -> file.length) > LARGEST_TEXT) {
            throw source.tooLarge("it has more than " + (LARGEST_TEXT >> 20) + " MiB");
        }
        Supplier<List<Shape>> reading = () -> source.parse(file -> format.read(source, file, options));
        List<Shape> shapes =
                format == Format.PHOTO ? decoding(List.of(source), reading) : holding(MOST_PIXELS, reading);
        if (shapes.size() > MOST_SHAPES) {
            throw source.tooLarge("it has " + shapes.size() + " parts, and the limit is " + MOST_SHAPES);
        }
        return shapes;
    }

    private static int pixels(InputFile source, byte[] content) throws IOException {
        ImageSize size = Pixels.size(source, content);
        if (size.width() * size.height() > MOST_PIXELS) {
            throw source.tooLarge(String.format(
                    Locale.ROOT,
                    "it has %.0f x %.0f pixels, and this service takes %.1f megapixels: one for each %d MB of its heap, up to %d",
                    size.width(),
                    size.height(),
                    MOST_PIXELS / 1e6,
                    HEAP_BYTES_A_PIXEL,
                    Pixels.MOST / 1_000_000));
        }
        return (int) (size.width() * size.height());
    }
}
