package dev.shapeline.input.photo;

import static dev.shapeline.input.photo.Colours.distance;
import static dev.shapeline.input.photo.Raster.only;

import dev.shapeline.core.shape.Tracing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.ddogleg.struct.DogArray_I32;
import org.jspecify.annotations.Nullable;

/**
 * Separates parts that are lit from the front. The ground is whatever can be reached from the frame without crossing an edge, so a
 * soft shadow is ground and a glint is part, whether parts are darker or lighter than the ground. For one photo and one thread.
 */
final class EdgeTracer {
    /**
     * @param sigma of the smoothing, in pixels
     * @param least the slope below which nothing is an edge, in grey levels of 255 for each pixel
     * @param gap half the widest gap in an edge that is closed, in pixels. A shallow slot as narrow is closed too
     * @param slots whether a deep one is opened again. A long glint that reaches the outline looks the same
     */
    record Settings(double sigma, float least, int gap, boolean slots) {
        /** Null for a way that is not by edges. The slopes are a factor of two apart, so that one suits any contrast. */
        static @Nullable Settings of(Tracing.Way way) {
            return switch (way) {
                case EDGES -> new Settings(1, 3, 2, true);
                case STRONG_EDGES -> new Settings(1, 6, 2, true);
                case FAINT_EDGES -> new Settings(1.3, 1.1f, 4, true);
                case BROKEN_EDGES -> new Settings(1, 3, 5, false);
                case COARSE_EDGES -> new Settings(2, 3.5f, 4, true);
                case COARSE_FAINT_EDGES -> new Settings(2, 1.5f, 4, true);
                default -> null;
            };
        }
    }

    /** A stretch of the frame that edges cut off is still ground while it differs from the rest by less than this share of white. */
    private static final double SAME_GROUND = 0.15;

    private final Raster raster;
    private final int width;
    private final int height;
    private final int gap;
    private final boolean[] edges;
    private final boolean[] ground;

    /** The steps from each pixel to the nearest edge, counted only a little past the gap. */
    private final byte[] clearance;

    private EdgeTracer(Raster raster, int gap) {
        this.raster = raster;
        this.gap = gap;
        width = raster.width;
        height = raster.height;
        edges = raster.edges;
        ground = raster.ground;
        clearance = new byte[edges.length];
    }

    /** The parts, up to and with the pixels of their edges. */
    static BitMask parts(Photo photo, Slopes slopes, Settings settings) {
        Raster raster = new Raster(photo, slopes, settings.least() / 255);
        EdgeTracer tracer = new EdgeTracer(raster, settings.gap());
        tracer.measureClearance();
        tracer.floodFromFrame();
        tracer.advanceToEdges();
        tracer.dropStrayEdges();
        new Lint(raster).drop();
        tracer.dropStrayEdges();
        tracer.closeNotches();
        raster.parts().forEach(new EdgeHoles(raster, settings, tracer.clearance)::open);
        return raster.mask();
    }

    private void measureClearance() {
        Arrays.fill(clearance, (byte) (gap + 1));
        DogArray_I32 reached = raster.where(i -> edges[i]);
        reached.forEach(i -> clearance[i] = 0);
        for (int k = 0; k < reached.size; k++) {
            int from = reached.data[k];
            for (int side = 0; side < 4; side++) {
                int i = raster.beside(from, side);
                if (clearance[i] > clearance[from] + 1) {
                    clearance[i] = (byte) (clearance[from] + 1);
                    reached.add(i);
                }
            }
        }
    }

    /** The flood keeps clear of the edges, and so passes no small gap. The inside of a clipped part reaches the frame too. */
    private void floodFromFrame() {
        DogArray_I32 frame = new DogArray_I32();
        for (int x = 0; x < width; x++) {
            frame.add(x);
            frame.add((height - 1) * width + x);
        }
        for (int y = 0; y < height; y++) {
            frame.add(y * width);
            frame.add(y * width + width - 1);
        }
        record Cell(int first, DogArray_I32 rim) {}
        List<Cell> cells = new ArrayList<>();
        boolean[] seen = new boolean[edges.length];
        frame.forEach(start -> {
            if (!seen[start] && clearance[start] > gap) {
                DogArray_I32 rim = only(raster.fill(start, seen, i -> clearance[i] > gap), raster::isOnFrame);
                cells.add(new Cell(start, rim));
            }
        });
        double[] usual = raster.colours.median(cells.stream()
                .map(Cell::rim)
                .max(Comparator.comparingInt(rim -> rim.size))
                .orElse(frame));
        System.arraycopy(seen, 0, ground, 0, seen.length);
        Arrays.fill(seen, false);
        for (Cell cell : cells) {
            if (distance(raster.colours.median(cell.rim), usual) > SAME_GROUND) {
                raster.fill(cell.first, seen, i -> clearance[i] > gap).forEach(i -> ground[i] = false);
            }
        }
        // A part that comes nearer to the frame than the clearance is still whole.
        only(
                        frame,
                        i -> !edges[i]
                                && clearance[i] <= gap
                                && distance(raster.colours.median(DogArray_I32.array(i)), usual) < SAME_GROUND)
                .forEach(i -> ground[i] = true);
    }

    /** Makes up for the clearance that the flood has kept. It never moves away from the edges, and so stops in a gap. */
    private void advanceToEdges() {
        DogArray_I32 front = raster.where(i -> !ground[i] && !edges[i] && raster.touchesGround(i));
        for (int step = 0; step <= gap; step++) {
            front.forEach(i -> ground[i] = true);
            DogArray_I32 next = new DogArray_I32();
            for (int k = 0; k < front.size && step < gap; k++) {
                for (int side = 0; side < 4; side++) {
                    int i = raster.beside(front.data[k], side);
                    if (!ground[i] && !edges[i] && clearance[i] <= clearance[front.data[k]]) {
                        ground[i] = true;
                        next.add(i);
                    }
                }
            }
            front = next;
        }
    }

    /** An edge that encloses nothing is a scratch, or the border of a shadow. Even a thin burr has something between its two edges. */
    private void dropStrayEdges() {
        IntPredicate enclosed = i -> !ground[i] && !edges[i];
        raster.where(i -> edges[i]
                        && !raster.touches(i, enclosed)
                        && !raster.touches(raster.beside(i, BitMask.TOP), enclosed)
                        && !raster.touches(raster.beside(i, BitMask.BOTTOM), enclosed))
                .forEach(i -> ground[i] = true);
    }

    /** Where a glint has broken an edge, the ground has got a little way in. */
    private void closeNotches() {
        int radius = (gap - 1) / 2;
        DogArray_I32 taken = new DogArray_I32();
        for (int step = 0; step < radius; step++) {
            DogArray_I32 layer = raster.where(i -> ground[i]
                    && clearance[i] <= gap
                    && raster.touches(i, next -> !ground[next])
                    && !raster.isOnFrame(i));
            layer.forEach(i -> ground[i] = false);
            taken.addAll(layer);
        }
        for (int step = 0; step < radius; step++) {
            only(taken, raster::touchesGround).forEach(i -> ground[i] = true);
        }
    }
}
