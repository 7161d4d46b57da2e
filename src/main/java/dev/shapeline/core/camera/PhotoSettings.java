package dev.shapeline.core.camera;

import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Tracing;
import org.jspecify.annotations.Nullable;

/**
 * How one camera's photos are read and traced.
 *
 * @param threshold the stored grey level of the parts' edges, from 0 to 255; when null, half of each edge's contrast
 * @param roi the only pixels that are looked at; when null, all
 * @param ignoreHoles whether holes are left out, as glints on coins must be
 * @param byColour whether parts are told from the belt by colour alone, even where brightness differs too
 * @param minArea the pixels below which a region is dust; when null, it follows the largest part
 * @param gamma the curve by which light is stored, whatever a file states
 * @param foundGamma the curve that a calibration has found, for files that state none
 * @param orientation the {@link Orientation} in which every photo is read; null without a camera, when each has its own
 * @param tracing the way that a flag states, which no camera file stores
 */
public record PhotoSettings(
        @Nullable Double threshold,
        @Nullable Roi roi,
        boolean ignoreHoles,
        boolean byColour,
        @Nullable Double minArea,
        @Nullable Gamma gamma,
        @Nullable Gamma foundGamma,
        @Nullable Integer orientation,
        @Nullable Tracing tracing) {
    public static final PhotoSettings AUTOMATIC = new PhotoSettings(null, null, false, false, null, null, null, null);

    /** A region of interest: its top left pixel, and its size. */
    public record Roi(int x, int y, int width, int height) {
        public Roi {
            if (x < 0 || y < 0 || width < 3 || height < 3) {
                throw new IllegalArgumentException(
                        "a region of interest needs x and y from 0, and a size of at least 3 x 3 pixels");
            }
        }

        public boolean fits(ImageSize image) {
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

    public PhotoSettings(
            @Nullable Double threshold,
            @Nullable Roi roi,
            boolean ignoreHoles,
            boolean byColour,
            @Nullable Double minArea,
            @Nullable Gamma gamma,
            @Nullable Gamma foundGamma,
            @Nullable Integer orientation) {
        this(threshold, roi, ignoreHoles, byColour, minArea, gamma, foundGamma, orientation, null);
    }

    /** Whether a threshold or a colour is stated, which wins over any way of tracing. */
    public boolean statesSignal() {
        return threshold != null || byColour;
    }

    public PhotoSettings withTracing(@Nullable Tracing value) {
        return new PhotoSettings(threshold, roi, ignoreHoles, byColour, minArea, gamma, foundGamma, orientation, value);
    }

    public PhotoSettings withGamma(@Nullable Gamma value) {
        return new PhotoSettings(
                threshold, roi, ignoreHoles, byColour, minArea, value, foundGamma, orientation, tracing);
    }

    public PhotoSettings withFoundGamma(@Nullable Gamma value) {
        return new PhotoSettings(threshold, roi, ignoreHoles, byColour, minArea, gamma, value, orientation, tracing);
    }

    public PhotoSettings withOrientation(@Nullable Integer value) {
        return new PhotoSettings(threshold, roi, ignoreHoles, byColour, minArea, gamma, foundGamma, value, tracing);
    }

    /** Null both without a camera, and for one that does not know it. */
    public @Nullable Integer knownOrientation() {
        return orientation == null || orientation == Orientation.UNKNOWN ? null : orientation;
    }

    /** These settings, and the stored ones for whatever these leave open. */
    public PhotoSettings over(PhotoSettings stored) {
        boolean ownSignal = statesSignal() || tracing != null;
        return new PhotoSettings(
                ownSignal ? threshold : stored.threshold,
                roi == null ? stored.roi : roi,
                ignoreHoles || stored.ignoreHoles,
                ownSignal ? byColour : stored.byColour,
                minArea == null ? stored.minArea : minArea,
                gamma == null ? stored.gamma : gamma,
                foundGamma == null ? stored.foundGamma : foundGamma,
                orientation == null ? stored.orientation : orientation,
                tracing == null ? stored.tracing : tracing);
    }
}
