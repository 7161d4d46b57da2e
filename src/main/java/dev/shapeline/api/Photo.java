package dev.shapeline.api;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.Upload;
import dev.shapeline.line.event.Contour;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An image of any number of parts, which is traced as the taught photos were. It is immutable.
 *
 * <pre>{@code
 * Photo photo = Photo.of("t81", jpegBytes).withTrigger("81").withCalibration("top");
 * }</pre>
 *
 * <p>An empty photo gets one answer, which is {@link Verdict#INVALID}. A photo may have one megapixel for each 64 MB of
 * the JVM's heap.
 */
public final class Photo {
    private final String id;
    private final byte[] image;
    private final Capture capture;
    private final @Nullable Double mmPerPixel;
    private final @Nullable String calibration;

    private Photo(String id, byte[] image, Capture capture, @Nullable Double mmPerPixel, @Nullable String calibration) {
        if (mmPerPixel != null && calibration != null) {
            throw new IllegalArgumentException("give a calibration or a scale, not both: a calibration has its own");
        }
        this.id = id;
        this.image = image;
        this.capture = capture;
        this.mmPerPixel = mmPerPixel;
        this.calibration = calibration;
    }

    /**
     * {@return a photo from memory}
     *
     * @param id your name for it. Several parts are named ID#1, ID#2 and so on
     * @param image the bytes of a JPEG, PNG, TIFF, BMP, PNM or WebP file
     */
    public static Photo of(String id, byte[] image) {
        return new Photo(requireNonNull(id), image.clone(), Capture.NONE, null, null);
    }

    /**
     * {@return a photo with the name of its file}
     *
     * @param file an image, which is read at once
     * @throws UncheckedIOException when it cannot be read
     */
    public static Photo of(Path file) {
        try {
            return of(String.valueOf(file.getFileName()), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * {@return a copy with a scale} Entries in mm need one, or a calibration.
     *
     * @param mm the side of a pixel
     */
    public Photo withMmPerPixel(double mm) {
        return new Photo(id, image, capture, Inputs.positive("mmPerPixel", mm), calibration);
    }

    /**
     * {@return a copy that a calibration is to correct}
     *
     * @param name of the calibration, which is then also the camera's
     */
    public Photo withCalibration(String name) {
        return new Photo(id, image, capture, mmPerPixel, requireNonNull(name));
    }

    /**
     * {@return a copy that names its camera} Stations and recipes go by that name.
     *
     * @param name of a camera without a calibration
     */
    public Photo withCamera(String name) {
        return with(capture.withCamera(requireNonNull(name)));
    }

    /**
     * {@return a copy with a trigger} The decisions on its parts have it too.
     *
     * @param trigger the PLC's name or number for the photo
     */
    public Photo withTrigger(String trigger) {
        return with(capture.withTrigger(requireNonNull(trigger)));
    }

    /**
     * {@return a copy with the time from which its deadline counts} Without one, that is when it is handed to the line.
     *
     * @param time when it was taken
     */
    public Photo withCapturedAt(Instant time) {
        return with(capture.at(requireNonNull(time)));
    }

    /**
     * {@return a copy with a text that comes back in its answers} With {@code frameNumber} and no trigger, it is a frame
     * of a video, whose parts are followed.
     *
     * @param name of the attribute
     * @param value its text
     */
    public Photo withAttribute(String name, String value) {
        return with(Capture.of(Map.of(name, value)).or(capture));
    }

    private Photo with(Capture other) {
        return new Photo(id, image, other, mmPerPixel, calibration);
    }

    /** {@code now} is its time unless it has one. */
    List<Contour> trace(GalleryState gallery, @Nullable Instant now) {
        List<Shape> parts = Upload.photo(
                id, image, Inputs.queries(gallery, calibration, warning -> {}).options());
        return Contour.ofPhoto(
                parts.stream()
                        .map(part -> part.withMmPerUnit(mmPerPixel).withCamera(calibration))
                        .toList(),
                capture.or(Capture.NONE.at(now)));
    }

    @Override
    public String toString() {
        return id + ": " + image.length + " bytes";
    }
}
