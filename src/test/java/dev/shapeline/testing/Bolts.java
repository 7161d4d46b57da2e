package dev.shapeline.testing;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.event.Contour;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Bolts that only two cameras can tell apart: the top shows the head's form, and the side the length. */
public final class Bolts {
    public static final Ring HEXAGON = polygon(6, 5.77);
    public static final Ring ROUND = polygon(120, 5);
    public static final Station DISC = new Station(List.of("top", "side"), 1_000);
    public static final Recipe BINS = new Recipe(Map.of("hex-16", 1, "hex-20", 2, "round-20", 3), Recipe.UNNUMBERED);

    public static final List<Shape> ENTRIES = List.of(
            entry("hex-16", "top", HEXAGON), entry("hex-16", "side", side(16)),
            entry("hex-20", "top", HEXAGON), entry("hex-20", "side", side(20)),
            entry("round-20", "top", ROUND), entry("round-20", "side", side(20)));

    private Bolts() {}

    private static Ring polygon(int corners, double radius) {
        return Ring.of(IntStream.range(0, 2 * corners)
                .mapToDouble(
                        i -> radius * Math.cos(2 * Math.PI * Math.floorDiv(i, 2) / corners - (i % 2) * Math.PI / 2))
                .toArray());
    }

    public static Ring side(double length) {
        return Ring.of(-4, -5, 0, -5, 0, -3, length, -3, length, 3, 0, 3, 0, 5, -4, 5);
    }

    /** A side with a notch in its shank. */
    public static Ring notched(double length) {
        return Ring.of(-4, -5, 0, -5, 0, -3, 7, -3, 8, -2, 9, -3, length, -3, length, 3, 0, 3, 0, 5, -4, 5);
    }

    public static Shape entry(String label, String view, Ring outline) {
        return Shape.of(label + "/" + view, label, outline)
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(0.3).withView(view));
    }

    public static Shape seen(String camera, long trigger, Ring outline) {
        return Shape.of(camera + trigger, null, outline)
                .moved(Similarity.of(1, (double) (37 * trigger % 360), 50, 50, false))
                .withMmPerUnit(1.0)
                .withCapture(Capture.NONE.withCamera(camera).withTrigger(String.valueOf(trigger)));
    }

    /** The contours of a free-running side camera, past which a short bolt, a long one and a notched one move at 4 mm a frame. */
    public static List<Shape> film(int frames) {
        List<Ring> bolts = List.of(side(16), side(20), notched(16));
        List<Shape> contours = new ArrayList<>();
        for (int frame = 0; frame < frames; frame++) {
            List<Shape> inView = new ArrayList<>();
            for (int i = 0; i < bolts.size(); i++) {
                double x = 40.0 * frame - 500.0 * i - 200;
                if (x > 50 && x < 1_200) {
                    inView.add(Shape.of("f" + frame + "#" + i, null, bolts.get(i))
                            .moved(Similarity.of(10, 0, x, 200, false)));
                }
            }
            Capture capture = Capture.NONE.withCamera("belt").inFrame(frame, frame / 25.0);
            Contour.ofPhoto(inView.isEmpty() ? List.of(Shape.of("f" + frame, null, Ring.of())) : inView, capture)
                    .forEach(contour ->
                            contours.add(contour.shape().withMmPerUnit(0.1).withFrame(new ImageSize(1_420, 400))));
        }
        return contours;
    }

    /** What teaches a line the sides that {@link #film} shows. */
    public static List<GalleryEvent.Step> beltSteps() {
        return List.of(
                new GalleryEvent.Teach(entry("hex-16", "belt", side(16))),
                new GalleryEvent.Teach(entry("hex-20", "belt", side(20))),
                new GalleryEvent.SetRecipe("day", BINS),
                new GalleryEvent.UseRecipe("day", null));
    }

    /** What teaches a line the bolts, their bins and a station. */
    public static List<GalleryEvent.Step> steps(Station station) {
        List<GalleryEvent.Step> steps = new ArrayList<>();
        ENTRIES.forEach(entry -> steps.add(new GalleryEvent.Teach(entry)));
        steps.addAll(List.of(
                new GalleryEvent.SetRecipe("day", BINS),
                new GalleryEvent.UseRecipe("day", null),
                new GalleryEvent.SetStation("disc", station)));
        return steps;
    }
}
