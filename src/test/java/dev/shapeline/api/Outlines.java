package dev.shapeline.api;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    /** The ell under a free-running camera, at 25 frames and 100 mm a second. */
    static Outline[] film() {
        return IntStream.range(0, 20)
                .mapToObj(frame -> of(
                                "f" + frame,
                                Stream.of(ELL.points())
                                        .map(point -> new double[] {point[0] + 20 + 4 * frame, point[1] + 30})
                                        .toArray(double[][]::new))
                        .withImageSize(200, 100)
                        .withAttribute("frameNumber", String.valueOf(frame))
                        .withCapturedAt(Instant.EPOCH.plusMillis(40L * frame)))
                .toArray(Outline[]::new);
    }

    private static Outline of(String id, double[][] points) {
        return Outline.of(id, points).withMmPerUnit(1);
    }
}
