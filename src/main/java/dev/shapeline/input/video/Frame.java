package dev.shapeline.input.video;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.input.photo.Photo;
import java.util.function.UnaryOperator;

/** One picture of a video, as it came. Any thread may decode it. */
final class Frame {
    final Y4mFormat format;
    final Capture capture;

    private final byte[] pixels;

    Frame(Y4mFormat format, byte[] pixels, Capture capture) {
        this.format = format;
        this.pixels = pixels;
        this.capture = capture;
    }

    Frame with(UnaryOperator<Capture> change) {
        return new Frame(format, pixels, change.apply(capture));
    }

    Photo photo(PhotoSettings settings) {
        return format.photo(pixels, settings);
    }
}
