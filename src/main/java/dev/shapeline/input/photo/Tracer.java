package dev.shapeline.input.photo;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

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

    /** No silhouette has an edge at every twelfth pixel, and each speck takes some 200 bytes to trace. */
    private static final int PIXELS_AN_EDGE = 12;

    /** So many edges fit in the heap whatever the image's size. */
    private static final long ALWAYS_TRACED = Runtime.getRuntime().maxMemory() / 4_096;

    private Tracer() {}

    /** Refuses an image of specks or stripes before its outlines fill the heap. */
    static void requireFewEdges(InputFile source, int width, int height, long edges) {
        if (edges > Math.max(ALWAYS_TRACED, (long) width * height / PIXELS_AN_EDGE)) {
            throw source.tooLarge("the image has an edge at " + edges + " of its pixels: is it a silhouette?");
        }
    }

    public static List<Part> parts(InputFile source, BitMask mask, ReadOptions options) {
        return parts(source, mask, options.photo());
    }

    static List<Part> parts(InputFile source, BitMask mask, PhotoSettings settings) {
        requireFewEdges(source, mask.width, mask.height, mask.changes());
        return parts(source, regions(mask, 0, 0), mask.width, mask.height, settings);
    }

    /** Every region of a mask whose first pixel is at (left, top). */
    static List<Part> regions(BitMask mask, int left, int top) {
        return BorderFollowing.regions(mask, left, top).stream()
                .map(region -> new Part(
                        region.outline(),
                        region.holes().stream()
                                .filter(hole -> area(hole) >= PINHOLE)
                                .toList()))
                .toList();
    }

    /** Those of an image's regions that are parts. */
    static List<Part> parts(InputFile source, List<Part> found, int width, int height, PhotoSettings settings) {
        List<Part> regions = new ArrayList<>();
        double largest = 0;
        for (Part region : found) {
            Ring outline = region.outline();
            List<Ring> holes = region.holes();
            Envelope box = Jts.box(outline);
            boolean clipped = box.getMinX() == 0
                    || box.getMinY() == 0
                    || box.getMaxX() == width - 1
                    || box.getMaxY() == height - 1;
            if (!clipped
                    || area(outline) - holes.stream().mapToDouble(Tracer::area).sum()
                            > LINE * outline.perimeter() / 2) {
                regions.add(region);
                largest = clipped ? largest : Math.max(largest, area(outline));
            }
        }
        double pixels = (double) width * height;
        double usual = Math.min(
                Math.max(largest / 100, Math.min(ALWAYS_DUST, pixels / 50)), Math.max(NEVER_DUST, pixels / 10_000));
        double dust = Objects.requireNonNullElse(settings.minArea(), usual);
        regions.removeIf(part -> area(part.outline()) < dust);
        if (regions.size() > MOST_PARTS) {
            throw source.error("the image has more than " + MOST_PARTS + " regions: is it a silhouette?");
        }
        return settings.ignoreHoles() ? filled(regions) : regions;
    }

    /** What lies within a hole goes with it. */
    private static List<Part> filled(List<Part> parts) {
        return outside(parts, hole -> true).stream()
                .map(part -> new Part(part.outline(), List.of()))
                .toList();
    }

    /** The parts that lie within no hole of some kind. */
    static List<Part> outside(List<Part> parts, Predicate<Ring> kind) {
        List<Ring> holes = parts.stream()
                .flatMap(part -> part.holes().stream())
                .filter(kind)
                .toList();
        STRtree tree = new STRtree();
        holes.forEach(hole -> tree.insert(Jts.box(hole), hole));
        return parts.stream()
                .filter(part -> {
                    Point start = part.outline().point(0);
                    List<?> near = tree.query(new Envelope(start.x(), start.x(), start.y(), start.y()));
                    return near.stream()
                            .noneMatch(hole -> area((Ring) hole) > area(part.outline())
                                    && ((Ring) hole).contains(start.x(), start.y()));
                })
                .toList();
    }

    private static double area(Ring ring) {
        return Math.abs(ring.signedArea());
    }
}
