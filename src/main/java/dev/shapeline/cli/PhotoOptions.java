package dev.shapeline.cli;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.Orientation;
import dev.shapeline.core.camera.PhotoSettings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say how photos are traced. A camera file stores them. */
final class PhotoOptions {
    @Option(
            names = "--threshold",
            paramLabel = "GREY",
            description = "Trace photos at this stored grey level, from 0 to 255 (half of each edge's contrast).")
    private @Nullable Double threshold;

    @Option(
            names = "--roi",
            paramLabel = "X,Y,W,H",
            converter = Rectangle.class,
            description = "Look only at this rectangle of each photo, in pixels.")
    private PhotoSettings.@Nullable Roi roi;

    @Option(names = "--ignore-holes", description = "Fill the holes of parts in photos, such as glints on coins.")
    private boolean ignoreHoles;

    @Option(names = "--by-colour", description = "Tell parts from the belt by colour alone, which ignores shadows.")
    private boolean byColour;

    @Option(
            names = "--min-area",
            paramLabel = "PIXELS",
            converter = TeachingOptions.Positive.class,
            description = "In images, smaller regions are dust.")
    private @Nullable Double minArea;

    @Option(
            names = "--gamma",
            paramLabel = "G",
            converter = Curve.class,
            description =
                    "The curve by which photos store light: srgb, or a number such as 2.2 (what each file states, else what calibrate found, else 1).")
    private @Nullable Gamma gamma;

    @Option(
            names = "--orientation",
            paramLabel = "N",
            description =
                    "The Exif orientation, from 1 to 8, in which the camera was calibrated. All its photos are read that way up.")
    private @Nullable Integer orientation;

    PhotoSettings settings() {
        if (orientation != null && (orientation < Orientation.AS_STORED || orientation > Orientation.LAST)) {
            throw new IllegalArgumentException("--orientation must be one of Exif's, from 1 to 8, not " + orientation);
        }
        return new PhotoSettings(threshold, roi, ignoreHoles, byColour, minArea, gamma, null, orientation);
    }

    static final class Curve implements ITypeConverter<Gamma> {
        @Override
        public Gamma convert(String text) {
            try {
                return Gamma.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class Rectangle implements ITypeConverter<PhotoSettings.Roi> {
        @Override
        public PhotoSettings.Roi convert(String text) {
            if (!text.matches("\\d{1,6}(, ?\\d{1,6}){3}")) {
                throw new TypeConversionException(
                        "'" + text + "' is not four whole numbers: left, top, width and height");
            }
            int[] numbers =
                    Arrays.stream(text.split(", ?")).mapToInt(Integer::parseInt).toArray();
            try {
                return new PhotoSettings.Roi(numbers[0], numbers[1], numbers[2], numbers[3]);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
