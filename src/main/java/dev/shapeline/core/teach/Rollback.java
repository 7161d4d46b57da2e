package dev.shapeline.core.teach;

import java.util.List;

/** Makes the gallery what it was at a revision, with the recipes, calibrations and model of that time. */
public record Rollback(long revision) implements Plan {
    @Override
    public Change on(Line line) {
        return new Change(
                "rollback " + revision, line.gallery().stepsTo(line.past().apply(revision)), List.of());
    }

    @Override
    public boolean replacesAll() {
        return true;
    }
}
