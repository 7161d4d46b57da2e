package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import dev.shapeline.core.shape.Tracing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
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

    /** The kinds that are looked for, in this order. */
    private enum Hole {
        /** The part's own shadow can leave a bore nearly as dark as the part. */
        SHADED(0.15, true, 10),
        LIT(0.5, false, 10),
        /** A glint may join a hole to the outside. The edges between them then cut it free. */
        BESIDE_A_GLINT(0.5, true, 10);

        /** How far its colour must be on the way from that of the part's rim to that of the ground about the part. */
        final double likeGround;

        final boolean withinEdges;

        /** In pixels. */
        final int least;

        Hole(double likeGround, boolean withinEdges, int least) {
            this.least = least;
            this.likeGround = likeGround;
            this.withinEdges = withinEdges;
        }
    }

    /** A bore in shadow is known by an edge along this share of its border. */
    private static final double CLOSED = 0.9;

    /** A stretch of the frame that edges cut off is still ground while it differs from the rest by less than this share of white. */
    private static final double SAME_GROUND = 0.15;

    /** A hole's border is this share as steep as its part's outline. A highlight on a curved face fades away instead. */
    private static final double SHARP_BORDER = 0.6;

    /** The same for a compact one, which is more likely a bore that lies in shadow. */
    private static final double SHADED_BORDER = 0.25;

    /** The area over the square of the border, in pixels: a disc has 0.1, and a square 0.06. */
    private static final double COMPACT = 0.055;

    /** Lint covers up to so many pixels, and the part's edge behind it is this many times as steep as its own. */
    private static final int LARGEST_LINT = 300;

    private static final double FAINTER = 2;

    /** A slot's walls have so many pixels, which makes it some 10 deep, and its mouth up to this share of that. */
    private static final int LEAST_WALLS = 20;

    private static final double MOUTH = 0.25;

    private final Photo photo;
    private final Slopes slopes;
    private final int width;
    private final int height;
    private final int gap;
    private final boolean slots;
    private final boolean[] edges;

    /** The steps from each pixel to the nearest edge, counted only a little past the gap. */
    private final byte[] clearance;

    private final boolean[] ground;

    private EdgeTracer(Photo photo, Slopes slopes, Settings settings) {
        this.photo = photo;
        this.slopes = slopes;
        width = slopes.width;
        height = slopes.height;
        gap = settings.gap();
        slots = settings.slots();
        edges = slopes.edges(settings.least() / 255);
        clearance = new byte[edges.length];
        ground = new boolean[edges.length];
    }

    /** The parts, up to and with the pixels of their edges. */
    static BitMask parts(Photo photo, Slopes slopes, Settings settings) {
        EdgeTracer tracer = new EdgeTracer(photo, slopes, settings);
        tracer.measureClearance();
        tracer.floodFromFrame();
        tracer.advanceToEdges();
        tracer.dropStrayEdges();
        tracer.dropLint();
        tracer.closeNotches();
        tracer.openHoles();
        BitMask mask = new BitMask(tracer.width, tracer.height);
        for (int y = 0, i = 0; y < tracer.height; y++) {
            for (int x = 0; x < tracer.width; x++, i++) {
                if (!tracer.ground[i]) {
                    mask.set(x, y);
                }
            }
        }
        return mask;
    }

    private void measureClearance() {
        Arrays.fill(clearance, (byte) (gap + 1));
        DogArray_I32 reached = where(i -> edges[i]);
        reached.forEach(i -> clearance[i] = 0);
        for (int k = 0; k < reached.size; k++) {
            int from = reached.data[k];
            for (int side = 0; side < 4; side++) {
                int i = beside(from, side);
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
                DogArray_I32 rim = only(fill(start, seen, i -> clearance[i] > gap), this::isOnFrame);
                cells.add(new Cell(start, rim));
            }
        });
        double[] usual = colour(cells.stream()
                .map(Cell::rim)
                .max(Comparator.comparingInt(rim -> rim.size))
                .orElse(frame));
        System.arraycopy(seen, 0, ground, 0, seen.length);
        Arrays.fill(seen, false);
        for (Cell cell : cells) {
            if (distance(colour(cell.rim), usual) > SAME_GROUND) {
                fill(cell.first, seen, i -> clearance[i] > gap).forEach(i -> ground[i] = false);
            }
        }
        // A part that comes nearer to the frame than the clearance is still whole.
        only(
                        frame,
                        i -> !edges[i]
                                && clearance[i] <= gap
                                && distance(colour(DogArray_I32.array(i)), usual) < SAME_GROUND)
                .forEach(i -> ground[i] = true);
    }

    /** Makes up for the clearance that the flood has kept. It never moves away from the edges, and so stops in a gap. */
    private void advanceToEdges() {
        DogArray_I32 front = where(i -> !ground[i] && !edges[i] && touchesGround(i));
        for (int step = 0; step <= gap; step++) {
            front.forEach(i -> ground[i] = true);
            DogArray_I32 next = new DogArray_I32();
            for (int k = 0; k < front.size && step < gap; k++) {
                for (int side = 0; side < 4; side++) {
                    int i = beside(front.data[k], side);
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
        where(i -> edges[i]
                        && !touches(i, enclosed)
                        && !touches(beside(i, BitMask.TOP), enclosed)
                        && !touches(beside(i, BitMask.BOTTOM), enclosed))
                .forEach(i -> ground[i] = true);
    }

    /** Lint lies beyond the part's own edge, and is faint beside it. A burr is of a piece with its part, so no such edge cuts it off. */
    private void dropLint() {
        boolean[] seen = new boolean[edges.length];
        IntPredicate enclosed = i -> !ground[i] && !edges[i];
        where(i -> enclosed.test(i) && touches(i, this::touchesGround)).forEach(start -> {
            if (!seen[start] && enclosed.test(start)) {
                DogArray_I32 patch = fill(start, seen, enclosed);
                if (patch.size <= LARGEST_LINT && isLint(patch)) {
                    patch.forEach(i -> ground[i] = true);
                }
            }
        });
        dropStrayEdges();
    }

    private boolean isLint(DogArray_I32 patch) {
        DogArray_I32 rim = new DogArray_I32();
        patch.forEach(i -> {
            for (int side = 0; side < 4; side++) {
                rim.add(beside(i, side));
            }
        });
        DogArray_I32 outer = only(rim, i -> ground[i] || (edges[i] && touchesGround(i)));
        DogArray_I32 inner = only(rim, i -> !ground[i] && edges[i] && !touchesGround(i));
        return outer.size >= inner.size && steepness(inner) > FAINTER * steepness(outer);
    }

    /** Where a glint has broken an edge, the ground has got a little way in. */
    private void closeNotches() {
        int radius = (gap - 1) / 2;
        DogArray_I32 taken = new DogArray_I32();
        for (int step = 0; step < radius; step++) {
            DogArray_I32 layer =
                    where(i -> ground[i] && clearance[i] <= gap && touches(i, next -> !ground[next]) && !isOnFrame(i));
            layer.forEach(i -> ground[i] = false);
            taken.addAll(layer);
        }
        for (int step = 0; step < radius; step++) {
            only(taken, this::touchesGround).forEach(i -> ground[i] = true);
        }
    }

    private void openHoles() {
        boolean[] seen = new boolean[edges.length];
        boolean[] tried = new boolean[edges.length];
        for (int start = 0; start < seen.length; start++) {
            if (!ground[start] && !seen[start]) {
                openHoles(fill(start, seen, i -> !ground[i]), tried);
            }
        }
    }

    private void openHoles(DogArray_I32 part, boolean[] tried) {
        DogArray_I32 outside = new DogArray_I32();
        DogArray_I32 inside = new DogArray_I32();
        part.forEach(i -> {
            for (int side = 0; side < 4; side++) {
                if (ground[beside(i, side)]) {
                    int back = (side + 2) & 3;
                    outside.add(beside(beside(beside(i, side), side), side));
                    inside.add(beside(beside(beside(i, back), back), back));
                }
            }
        });
        double[] around = colour(outside);
        double[] own = colour(only(inside, i -> !ground[i]));
        double outline = steepness(only(part, this::touchesGround));
        DogArray_I32 holes = new DogArray_I32();
        for (Hole kind : Hole.values()) {
            IntPredicate open =
                    i -> !ground[i] && !(kind.withinEdges && edges[i]) && isPast(i, own, around, kind.likeGround);
            part.forEach(i -> tried[i] = false);
            holes.forEach(i -> tried[i] = true);
            part.forEach(start -> {
                if (!tried[start] && open.test(start)) {
                    DogArray_I32 patch = fill(start, tried, open);
                    DogArray_I32 border = only(patch, i -> touches(i, next -> !open.test(next)));
                    if (patch.size >= kind.least
                            && isHole(kind, patch, border, steepness(border) / outline)
                            && only(border, i -> touches(i, this::touchesGround)).size == 0) {
                        holes.addAll(patch);
                    }
                }
            });
        }
        if (slots) {
            holes.addAll(slots(part, i -> isPast(i, own, around, Hole.SHADED.likeGround), outline, tried));
        }
        holes.forEach(i -> ground[i] = true);
    }

    /** A slot reaches the ground, looks like it, and is narrow and walled by edges all round. Blur can put an edge across its mouth. */
    private DogArray_I32 slots(DogArray_I32 part, IntPredicate likeGround, double outline, boolean[] tried) {
        IntPredicate enclosed = i -> !ground[i] && !edges[i];
        DogArray_I32 found = new DogArray_I32();
        part.forEach(i -> tried[i] = false);
        part.forEach(start -> {
            if (!tried[start] && enclosed.test(start) && touches(start, this::touchesGround)) {
                DogArray_I32 patch = fill(start, tried, enclosed);
                if (2 * only(patch, likeGround).size > patch.size) {
                    DogArray_I32 walls = wallsOf(patch);
                    DogArray_I32 mouth = only(walls, this::touchesGround);
                    if (walls.size >= LEAST_WALLS
                            && patch.size <= (gap + 1) * walls.size
                            && mouth.size <= MOUTH * walls.size
                            && steepness(walls) >= SHADED_BORDER * outline) {
                        found.addAll(patch);
                        found.addAll(mouth);
                    }
                }
            }
        });
        return found;
    }

    private DogArray_I32 wallsOf(DogArray_I32 patch) {
        return DogArray_I32.array(IntStream.range(0, 4 * patch.size)
                .map(k -> beside(patch.data[k / 4], k % 4))
                .filter(i -> edges[i] && !ground[i])
                .distinct()
                .toArray());
    }

    private boolean isHole(Hole kind, DogArray_I32 patch, DogArray_I32 border, double sharpness) {
        boolean compact = patch.size >= COMPACT * border.size * border.size;
        return switch (kind) {
            case SHADED ->
                compact
                        && sharpness >= SHADED_BORDER
                        && only(border, i -> clearance[i] <= 2).size >= CLOSED * border.size;
            case LIT -> sharpness >= (compact ? SHADED_BORDER : SHARP_BORDER);
            case BESIDE_A_GLINT -> compact && sharpness >= SHARP_BORDER;
        };
    }

    /** Whether a pixel's colour lies more than a share of the way from one colour to another. */
    private boolean isPast(int i, double[] from, double[] to, double share) {
        double past = 0;
        for (int channel = 0; channel < from.length; channel++) {
            double way = to[channel] - from[channel];
            past += (value(i, channel) - from[channel] - share * way) * way;
        }
        return past > 0;
    }

    /** The median of the steepest slopes at or beside some pixels. */
    private double steepness(DogArray_I32 pixels) {
        double[] steepest = new double[pixels.size];
        for (int k = 0; k < steepest.length; k++) {
            steepest[k] = slopes.at(pixels.data[k]);
            for (int side = 0; side < 4; side++) {
                steepest[k] = Math.max(steepest[k], slopes.at(beside(pixels.data[k], side)));
            }
        }
        return PixelStatistics.median(steepest);
    }

    /** The median of each channel. */
    private double[] colour(DogArray_I32 pixels) {
        double[] colour = new double[photo.colour() == null ? 1 : 3];
        double[] values = new double[pixels.size];
        for (int channel = 0; channel < colour.length; channel++) {
            for (int k = 0; k < values.length; k++) {
                values[k] = value(pixels.data[k], channel);
            }
            colour[channel] = PixelStatistics.median(values);
        }
        return colour;
    }

    private double value(int i, int channel) {
        GrayF32 colour = photo.colour();
        return colour == null
                ? photo.brightness().data[i] / slopes.white
                : (((int) colour.data[i] >> (8 * channel)) & 0xff) / 255.0;
    }

    private static double distance(double[] one, double[] other) {
        double most = 0;
        for (int channel = 0; channel < one.length; channel++) {
            most = Math.max(most, Math.abs(one[channel] - other[channel]));
        }
        return most;
    }

    /** The open pixels that are joined to the first by their sides. They are marked as seen. */
    private DogArray_I32 fill(int first, boolean[] seen, IntPredicate open) {
        DogArray_I32 reached = new DogArray_I32();
        reached.add(first);
        seen[first] = true;
        for (int k = 0; k < reached.size; k++) {
            for (int side = 0; side < 4; side++) {
                int i = beside(reached.data[k], side);
                if (!seen[i] && open.test(i)) {
                    seen[i] = true;
                    reached.add(i);
                }
            }
        }
        return reached;
    }

    private DogArray_I32 where(IntPredicate test) {
        DogArray_I32 found = new DogArray_I32();
        for (int i = 0; i < edges.length; i++) {
            if (test.test(i)) {
                found.add(i);
            }
        }
        return found;
    }

    private static DogArray_I32 only(DogArray_I32 pixels, IntPredicate test) {
        DogArray_I32 found = new DogArray_I32();
        pixels.forEach(i -> {
            if (test.test(i)) {
                found.add(i);
            }
        });
        return found;
    }

    private boolean touchesGround(int i) {
        return touches(i, next -> ground[next]);
    }

    private boolean touches(int i, IntPredicate test) {
        return test.test(beside(i, 0)) || test.test(beside(i, 1)) || test.test(beside(i, 2)) || test.test(beside(i, 3));
    }

    private boolean isOnFrame(int i) {
        return touches(i, next -> next == i);
    }

    /** The pixel across a side, or at the frame the pixel itself. */
    private int beside(int i, int side) {
        return switch (side) {
            case BitMask.TOP -> i < width ? i : i - width;
            case BitMask.BOTTOM -> i + width < edges.length ? i + width : i;
            case BitMask.LEFT -> i % width == 0 ? i : i - 1;
            default -> (i + 1) % width == 0 ? i : i + 1;
        };
    }
}
