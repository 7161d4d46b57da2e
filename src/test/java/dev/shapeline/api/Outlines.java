package dev.shapeline.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** What the API's tests teach and send. */
final class Outlines {
    static final Outline ELL = of("ell", new double[][] {{0, 0}, {60, 0}, {60, 10}, {20, 10}, {20, 40}, {0, 40}});
    static final Outline WEDGE = of("wedge", new double[][] {{0, 0}, {70, 0}, {10, 25}});
    static final Outline CHIPPED =
            of("chipped", new double[][] {{0, 0}, {60, 0}, {60, 10}, {20, 10}, {20, 36}, {16, 40}, {0, 40}});

    static final Change BINS =
            Change.recipe("day", Map.of("ell", 3, "wedge", 4)).then(Change.useRecipe("day"));
    static final Change TEACH =
            Lesson.of("ell", ELL).then(Lesson.of("wedge", WEDGE)).then(BINS);

    /** From the top it is an ell, and from the side a wedge. */
    static final Change STATION = Lesson.of("ell", ELL)
            .withView("top")
            .then(Lesson.of("ell", WEDGE).withView("side"))
            .then(Change.station("both", Duration.ofMinutes(1), "top", "side"))
            .then(BINS);

    static final Lesson PHOTOS = Lesson.of(Path.of("examples/photos/taught"));
    static final Photo SCENE = Photo.of(Path.of("examples/photos/scene.jpg"));

    private Outlines() {}

    private static Outline of(String id, double[][] points) {
        return Outline.of(id, points).withMmPerUnit(1);
    }
}
