package dev.shapeline.core.camera;

import dev.shapeline.core.shape.Frame;
import org.jspecify.annotations.Nullable;

/**
 * How one camera's photos are traced.
 *
 * @param threshold the grey level of the parts' edges, from 0 to 255; when null, half of each edge's contrast
 * @param roi the only pixels that are looked at; when null, all
 * @param ignoreHoles whether holes are left out, as glints on coins must be
 * @param byColour whether parts are told from the belt by colour alone, even where brightness differs too
 * @param minArea the pixels below which a region is dust; when null, it follows the largest part
 */
public record PhotoSettings(
        @Nullable Double threshold,
        @Nullable Roi roi,
        boolean ignoreHoles,
        boolean byColour,
        @Nullable Double minArea) {
    public static final PhotoSettings AUTOMATIC = new PhotoSettings(null, null, false, false, null);

    /** A region of interest: its top left pixel, and its size. */
    public record Roi(int x, int y, int width, int height) {
        public Roi {
            if (x < 0 || y < 0 || width < 3 || height < 3) {
                throw new IllegalArgumentException(
                        "a region of interest needs x and y from 0, and a size of at least 3 x 3 pixels");
            }
        }

        public boolean fits(Frame image) {
            return width <= image.width() - x && height <= image.height() - y;
        }
    }

    public PhotoSettings {
        if (threshold != null && !(threshold > 0 && threshold < 255)) {
            throw new IllegalArgumentException(
                    "the threshold must be a grey level between 0 and 255, not " + threshold);
        }
        if (threshold != null && byColour) {
            throw new IllegalArgumentException("a threshold is a grey level, so it cannot go with tracing by colour");
        }
        if (minArea != null && !(minArea > 0 && Double.isFinite(minArea))) {
            throw new IllegalArgumentException("the smallest area must be a positive number, not " + minArea);
        }
    }

    /** These settings, and the stored ones for whatever these leave open. */
    public PhotoSettings over(PhotoSettings stored) {
        boolean ownSignal = threshold != null || byColour;
        return new PhotoSettings(
                ownSignal ? threshold : stored.threshold,
                roi == null ? stored.roi : roi,
                ignoreHoles || stored.ignoreHoles,
                ownSignal ? byColour : stored.byColour,
                minArea == null ? stored.minArea : minArea);
    }
}
