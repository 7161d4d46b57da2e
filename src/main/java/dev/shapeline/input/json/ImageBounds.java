package dev.shapeline.input.json;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.ReadOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Checks annotations against the stated size of their image. A photo that Exif turns upright is often stated with its width
 * and height swapped, which would make whole parts look clipped, and let clipped ones pass.
 */
final class ImageBounds {
    /** How far past the edge, as a share of the image, people click when they outline a part that is cut off. */
    private static final double OVERSHOOT = 0.02;

    private ImageBounds() {}

    /** The frame of an image's outlines. {@code image} names it in a warning. */
    static @Nullable ImageSize checked(
            String image, @Nullable ImageSize stated, List<Ring> outlines, ReadOptions options) {
        Envelope box = new Envelope();
        outlines.forEach(outline -> box.expandToInclude(Jts.box(outline)));
        if (stated == null || fits(box, stated)) {
            return stated;
        }
        ImageSize turned = new ImageSize(/* width= */ stated.height(), /* height= */ stated.width());
        boolean swapped = fits(box, turned);
        options.warnings()
                .accept(image + ": an outline lies outside the stated size of " + Jts.text(stated.width()) + " x "
                        + Jts.text(stated.height())
                        + (swapped
                                ? ", so width and height are taken to be swapped"
                                : ", and cannot be used until that size is corrected"));
        return swapped ? turned : stated;
    }

    private static boolean fits(Envelope box, ImageSize frame) {
        return box.getMaxX() <= (1 + OVERSHOOT) * frame.width() && box.getMaxY() <= (1 + OVERSHOOT) * frame.height();
    }
}
