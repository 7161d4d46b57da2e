package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import java.util.Collection;
import java.util.List;

/**
 * A plan as it would act on one revision, in words. Whatever the plan is, this looks only at the gallery before and after it, so
 * that no kind of change can do something unsaid.
 *
 * @param base the only revision on which it may be applied
 * @param change with just those steps that alter something
 * @param removed the entries that it takes away
 * @param losses what it takes from the line: entries, checks and bins
 * @param facts what else it does
 */
public record Review(long base, Change change, List<Shape> removed, List<String> losses, List<String> facts) {
    /** Throws {@link IllegalArgumentException} when the plan should not be carried out. */
    public static Review of(Plan plan, Plan.Line line) {
        GalleryState before = line.gallery();
        Change planned = plan.on(line);
        GalleryState after = planned.after(before);
        Change change = new Change(planned.note(), before.stepsTo(after), planned.warnings());
        Findings found = new Findings(line.settings(), before, after, change);
        return new Review(before.revision(), change.warning(found.warnings), found.removed, found.losses, found.facts);
    }

    public boolean changesNothing() {
        return change.steps().isEmpty();
    }

    public Review warning(Collection<String> more) {
        return new Review(base, change.warning(more), removed, losses, facts);
    }
}
