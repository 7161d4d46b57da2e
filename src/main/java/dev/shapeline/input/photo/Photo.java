package dev.shapeline.input.photo;

import boofcv.concurrency.BoofConcurrency;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Frame;
import dev.shapeline.input.source.InputFile;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A decoded image, the way up that a viewer shows it.
 *
 * @param brightness from 0 to 1
 * @param colour 0xRRGGBB, which a float holds exactly; null for a grey image
 */
public record Photo(GrayF32 brightness, @Nullable GrayF32 colour) {
    static {
        // Whole photos are spread over the threads that the user allows.
        BoofConcurrency.USE_CONCURRENT = false;
    }

    public static Photo read(InputFile source, Consumer<String> warnings) {
        return source.parse(file -> Pixels.decode(source, file, count -> {}, warnings));
    }

    public Frame frame() {
        return new Frame(brightness.width, brightness.height);
    }

    Photo crop(PhotoSettings.Roi roi) {
        return map(plane -> plane.subimage(roi.x(), roi.y(), roi.x() + roi.width(), roi.y() + roi.height())
                .clone());
    }

    Photo map(UnaryOperator<GrayF32> change) {
        return new Photo(change.apply(brightness), colour == null ? null : change.apply(colour));
    }
}
