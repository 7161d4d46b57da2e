package dev.shapeline.input.photo;

import boofcv.alg.filter.binary.BinaryImageOps;
import boofcv.alg.filter.binary.Contour;
import boofcv.struct.ConnectRule;
import boofcv.struct.image.GrayU8;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.source.ReadOptions;
import georegression.struct.point.Point2D_I32;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.locationtech.jts.geom.Envelope;

/**
 * Traces the parts of a binary image, from the top down. As with OpenCV, outlines and holes run through the centres of
 * the part's own edge pixels. Dust, pinholes and the lines that some sensors leave along the edge are dropped.
 */
public final class Tracer {
    private static final int MOST_PARTS = 10_000;

    /** Areas in pixels. Dust is under a hundredth of the largest part, within these bounds. */
    private static final double ALWAYS_DUST = 40;

    private static final double NEVER_DUST = 400;
    private static final double PINHOLE = 20;

    /** The mean width up to which a region along the edge is a line. */
    private static final double LINE = 3;

    private Tracer() {}

    /** {@code mask}: 1 on parts and 0 elsewhere. */
    public static List<Part> parts(InputFile source, GrayU8 mask, ReadOptions options) {
        List<Part> regions = new ArrayList<>();
        double largest = 0;
        for (Contour contour : BinaryImageOps.contour(mask, ConnectRule.EIGHT, null)) {
            Ring outline = ring(contour.external);
            Envelope box = Jts.box(outline);
            boolean clipped = box.getMinX() == 0
                    || box.getMinY() == 0
                    || box.getMaxX() == mask.width - 1
                    || box.getMaxY() == mask.height - 1;
            List<Ring> holes = contour.internal.stream()
                    .map(Tracer::ring)
                    .filter(hole -> area(hole) >= PINHOLE)
                    .toList();
            double material =
                    area(outline) - holes.stream().mapToDouble(Tracer::area).sum();
            if (!clipped || material > LINE * outline.perimeter() / 2) {
                regions.add(new Part(outline, holes));
                largest = clipped ? largest : Math.max(largest, area(outline));
            }
        }
        double pixels = (double) mask.width * mask.height;
        double usual = Math.min(
                Math.max(largest / 100, Math.min(ALWAYS_DUST, pixels / 50)), Math.max(NEVER_DUST, pixels / 10_000));
        double dust = Objects.requireNonNullElse(options.photo().minArea(), usual);
        regions.removeIf(part -> area(part.outline()) < dust);
        if (regions.size() > MOST_PARTS) {
            throw source.error("the image has more than " + MOST_PARTS + " regions: is it a silhouette?");
        }
        return regions;
    }

    private static double area(Ring ring) {
        return Math.abs(ring.signedArea());
    }

    private static Ring ring(List<Point2D_I32> pixels) {
        PointBuffer points = new PointBuffer(pixels.size());
        pixels.forEach(pixel -> points.add(pixel.x, pixel.y));
        return points.take();
    }
}
