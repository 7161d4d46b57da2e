package com.example.packing;

import dev.shapeline.api.Change;
import dev.shapeline.api.Lesson;
import dev.shapeline.api.Outline;
import java.util.Map;

/** The parts of this example, in mm. */
final class Catalogue {
    static final Outline HOOK =
            drawn("hook", new double[][] {{0, 0}, {50, 0}, {50, 30}, {38, 30}, {38, 9}, {9, 9}, {9, 18}, {0, 18}});
    static final Outline CLEAT = drawn("cleat", new double[][] {{0, 0}, {44, 0}, {30, 16}, {6, 16}});

    /** Like the hook, with its short arm broken off. */
    static final Outline BROKEN =
            drawn("broken", new double[][] {{0, 0}, {50, 0}, {50, 30}, {38, 30}, {38, 9}, {0, 9}});

    static final Change TEACH = Lesson.of("hook", HOOK)
            .withTolerance(0.5)
            .then(Lesson.of("cleat", CLEAT).withTolerance(0.5))
            .then(Change.recipe("packing", Map.of("hook", 1, "cleat", 2)))
            .then(Change.useRecipe("packing"));

    private Catalogue() {}

    private static Outline drawn(String id, double[][] points) {
        return Outline.of(id, points).withMmPerUnit(1);
    }
}
