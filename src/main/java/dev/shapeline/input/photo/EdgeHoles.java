package dev.shapeline.input.photo;

import static dev.shapeline.input.photo.Raster.only;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ddogleg.struct.DogArray_I32;

/** Opens the holes and the slots of parts that were traced by their edges. A glint is brighter or softer, and stays part. */
final class EdgeHoles {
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

    /** A hole's border is this share as steep as its part's outline. A highlight on a curved face fades away instead. */
    private static final double SHARP_BORDER = 0.6;

    /** The same for a compact one, which is more likely a bore that lies in shadow. */
    private static final double SHADED_BORDER = 0.25;

    /** The area over the square of the border, in pixels: a disc has 0.1, and a square 0.06. */
    private static final double COMPACT = 0.055;

    /** A slot's walls have so many pixels, which makes it some 10 deep, and its mouth up to this share of that. */
    private static final int LEAST_WALLS = 20;

    private static final double MOUTH = 0.25;

    private final Raster raster;
    private final EdgeTracer.Settings settings;
    private final byte[] clearance;
    private final boolean[] edges;
    private final boolean[] ground;
    private final boolean[] tried;

    /** {@code clearance}: the steps from each pixel to the nearest edge. */
    EdgeHoles(Raster raster, EdgeTracer.Settings settings, byte[] clearance) {
        this.raster = raster;
        this.settings = settings;
        this.clearance = clearance;
        edges = raster.edges;
        ground = raster.ground;
        tried = new boolean[edges.length];
    }

    void open(DogArray_I32 part) {
        Colours.Scale scale = raster.scale(part);
        double outline = raster.steepness(only(part, raster::touchesGround));
        DogArray_I32 holes = new DogArray_I32();
        for (Hole kind : Hole.values()) {
            IntPredicate open =
                    i -> !ground[i] && !(kind.withinEdges && edges[i]) && scale.likeGround(i) > kind.likeGround;
            part.forEach(i -> tried[i] = false);
            holes.forEach(i -> tried[i] = true);
            part.forEach(start -> {
                if (!tried[start] && open.test(start)) {
                    DogArray_I32 patch = raster.fill(start, tried, open);
                    DogArray_I32 border = only(patch, i -> raster.touches(i, next -> !open.test(next)));
                    if (patch.size >= kind.least
                            && isHole(kind, patch, border, raster.steepness(border) / outline)
                            && only(border, i -> raster.touches(i, raster::touchesGround)).size == 0) {
                        holes.addAll(patch);
                    }
                }
            });
        }
        if (settings.slots()) {
            holes.addAll(slots(part, i -> scale.likeGround(i) > Hole.SHADED.likeGround, outline));
        }
        holes.forEach(i -> ground[i] = true);
    }

    /** A slot reaches the ground, looks like it, and is narrow and walled by edges all round. Blur can put an edge across its mouth. */
    private DogArray_I32 slots(DogArray_I32 part, IntPredicate likeGround, double outline) {
        IntPredicate enclosed = i -> !ground[i] && !edges[i];
        DogArray_I32 found = new DogArray_I32();
        part.forEach(i -> tried[i] = false);
        part.forEach(start -> {
            if (!tried[start] && enclosed.test(start) && raster.touches(start, raster::touchesGround)) {
                DogArray_I32 patch = raster.fill(start, tried, enclosed);
                if (2 * only(patch, likeGround).size > patch.size) {
                    DogArray_I32 walls = wallsOf(patch);
                    DogArray_I32 mouth = only(walls, raster::touchesGround);
                    if (walls.size >= LEAST_WALLS
                            && patch.size <= (settings.gap() + 1) * walls.size
                            && mouth.size <= MOUTH * walls.size
                            && raster.steepness(walls) >= SHADED_BORDER * outline) {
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
                .map(k -> raster.beside(patch.data[k / 4], k % 4))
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
}
