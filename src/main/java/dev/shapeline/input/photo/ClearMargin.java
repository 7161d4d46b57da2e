package dev.shapeline.input.photo;

import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** The opaque rectangle of a photo with a transparent margin, as a screenshot or a padded export has. It is no cut-out part. */
record ClearMargin(int left, int top, int right, int bottom) {
    /** The picture takes this share of the image at least, and fills that share of its box, as with rounded corners. */
    private static final double LEAST_AREA = 0.4;

    private static final double FILLED = 0.99;

    /** Something in the picture stands out from its border by this share of white, and by so many times what the border varies. */
    private static final double CONTRAST = 0.25;

    private static final double EVEN_BORDER = 3;

    /** Past a soft rim. */
    private static final int INSET = 2;

    /** Null for a cut-out. */
    static @Nullable ClearMargin of(GrayF32 grey, GrayF32 alpha) {
        Envelope box = new Envelope();
        float half = ImageStatistics.max(alpha) / 2;
        long opaque = 0;
        for (int i = 0; i < alpha.data.length; i++) {
            if (alpha.data[i] > half) {
                box.expandToInclude(i % alpha.width, Math.floorDiv(i, alpha.width));
                opaque++;
            }
        }
        if (opaque < LEAST_AREA * alpha.data.length
                || opaque < FILLED * (box.getWidth() + 1) * (box.getHeight() + 1)
                || box.minExtent() < Tiles.SIDE) {
            return null;
        }
        ClearMargin margin = new ClearMargin(
                (int) box.getMinX() + INSET,
                (int) box.getMinY() + INSET,
                (int) box.getMaxX() - INSET,
                (int) box.getMaxY() - INSET);
        GrayF32 picture = grey.subimage(margin.left, margin.top, margin.right + 1, margin.bottom + 1);
        double[] border = PixelStatistics.border(Greys.of(picture), 0);
        Arrays.sort(border);
        double ground = border[border.length / 2];
        double varies = border[border.length * 9 / 10] - border[border.length / 10];
        double contrast = Math.max(ImageStatistics.max(picture) - ground, ground - ImageStatistics.min(picture));
        return contrast > Math.max(CONTRAST, EVEN_BORDER * varies) ? margin : null;
    }

    /** Draws the picture's border out over the margin, so that a part which it cuts is known to be clipped. */
    GrayF32 covered(GrayF32 plane) {
        GrayF32 whole = plane.createSameShape();
        whole.forEachPixel((x, y, unset) -> whole.unsafe_set(
                x, y, plane.unsafe_get(Math.max(left, Math.min(right, x)), Math.max(top, Math.min(bottom, y)))));
        return whole;
    }
}
