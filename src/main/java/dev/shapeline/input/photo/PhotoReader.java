package dev.shapeline.input.photo;

import boofcv.concurrency.BoofConcurrency;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import dev.shapeline.core.geometry.Frame;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts in photos and masks. Each carries its frame, so that one which touches the edge is known to be clipped.
 * An image without parts gives one empty shape, and so still gets an answer. Safe on any thread.
 */
public final class PhotoReader {
    static {
        // Whole photos are spread over the threads that the user allows.
        BoofConcurrency.USE_CONCURRENT = false;
    }

    /** However many threads there are, they hold no more pixels together than one image may have. */
    private final Semaphore pixels = new Semaphore(Pixels.MOST, true);

    private final ReadOptions options;
    private final @Nullable GrayF32 background;

    public PhotoReader(ReadOptions options) {
        this.options = options;
        InputFile empty = options.background() == null ? null : new InputFile(options.background(), false, null);
        this.background =
                empty == null ? null : empty.parse(file -> Pixels.decode(empty, file, count -> {}, options.warnings()));
    }

    public List<Shape> read(InputFile source, byte[] file) throws IOException {
        AtomicInteger held = new AtomicInteger();
        try {
            GrayF32 image = Pixels.decode(
                    source,
                    file,
                    count -> {
                        pixels.acquireUninterruptibly(count);
                        held.set(count);
                    },
                    options.warnings());
            GrayU8 mask = Masks.parts(image);
            List<Part> parts =
                    Tracer.parts(source, mask == null ? Segmenter.parts(image, light(source, image)) : mask, options);
            if (parts.isEmpty()) {
                options.warnings().accept(source.name() + ": no part was found in the image");
                parts = List.of(new Part(Ring.of(), List.of()));
            }
            Frame frame = new Frame(image.width, image.height);
            return Nesting.shapes(source, parts).stream()
                    .map(shape -> shape.withFrame(frame))
                    .toList();
        } finally {
            pixels.release(held.get());
        }
    }

    private GrayF32 light(InputFile source, GrayF32 photo) {
        if (background == null) {
            return Lighting.estimated(photo);
        }
        if (background.width == photo.width && background.height == photo.height) {
            return Lighting.measured(photo, background);
        }
        String mismatch = "the image is %s x %s pixels, but the background %s is %s x %s"
                .formatted(photo.width, photo.height, options.background(), background.width, background.height);
        if (!options.teaching()) {
            throw source.error(mismatch);
        }
        options.warnings().accept(source.name() + ": " + mismatch + ", so it is read without");
        return Lighting.estimated(photo);
    }
}
