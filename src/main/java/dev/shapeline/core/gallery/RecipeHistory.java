package dev.shapeline.core.gallery;

import java.util.List;
import java.util.function.Predicate;

/**
 * The recipes that a line has had. A part belongs to the product that ran when it passed.
 *
 * @param eras the oldest first
 */
public record RecipeHistory(List<Era> eras) {
    /** The recipes from one revision on, which was made at a time in epoch milliseconds. */
    public record Era(long revision, long time, Recipes recipes) {}

    public Recipes at(long revision) {
        return last(era -> era.revision() <= revision);
    }

    /** Those that a contour met, by when it arrived and the revision that it asked for. */
    public Recipes metAt(long time, long minRevision) {
        return last(era -> era.time() <= time || era.revision() <= minRevision);
    }

    private Recipes last(Predicate<Era> begun) {
        for (int i = eras.size() - 1; i >= 0; i--) {
            if (begun.test(eras.get(i))) {
                return eras.get(i).recipes();
            }
        }
        return Recipes.NONE;
    }
}
