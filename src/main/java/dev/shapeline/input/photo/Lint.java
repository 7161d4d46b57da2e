package dev.shapeline.input.photo;

import static dev.shapeline.input.photo.Raster.only;

import java.util.function.IntPredicate;
import org.ddogleg.struct.DogArray_I32;

/** Takes lint off parts that were traced by their edges. It is faint beside its part, and a burr is not. */
final class Lint {
    /** Lint covers up to so many pixels, and the part's edge behind it is this many times as steep as its own. */
    private static final int LARGEST_LINT = 300;

    private static final double FAINTER = 2;

    private final Raster raster;
    private final boolean[] edges;
    private final boolean[] ground;

    Lint(Raster raster) {
        this.raster = raster;
        edges = raster.edges;
        ground = raster.ground;
    }

    /** Lint lies beyond the part's own edge, and is faint beside it. A burr is of a piece with its part, so no such edge cuts it off. */
    void drop() {
        boolean[] tried = new boolean[edges.length];
        IntPredicate enclosed = i -> !ground[i] && !edges[i];
        raster.where(i -> enclosed.test(i) && raster.touches(i, raster::touchesGround))
                .forEach(start -> {
                    if (!tried[start] && enclosed.test(start)) {
                        DogArray_I32 patch = raster.fill(start, tried, enclosed);
                        if (patch.size <= LARGEST_LINT && isLint(patch)) {
                            patch.forEach(i -> ground[i] = true);
                        }
                    }
                });
    }

    private boolean isLint(DogArray_I32 patch) {
        DogArray_I32 rim = new DogArray_I32();
        patch.forEach(i -> {
            for (int side = 0; side < 4; side++) {
                rim.add(raster.beside(i, side));
            }
        });
        DogArray_I32 outer = only(rim, i -> ground[i] || (edges[i] && raster.touchesGround(i)));
        DogArray_I32 inner = only(rim, i -> !ground[i] && edges[i] && !raster.touchesGround(i));
        return outer.size >= inner.size && raster.steepness(inner) > FAINTER * raster.steepness(outer);
    }
}
