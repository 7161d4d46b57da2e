package dev.shapeline.cli;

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
            description = "Trace photos at this grey level, from 0 to 255 (half of each edge's contrast).")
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

    PhotoSettings settings() {
        return new PhotoSettings(threshold, roi, ignoreHoles, byColour, minArea);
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
