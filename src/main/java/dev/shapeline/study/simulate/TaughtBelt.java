package dev.shapeline.study.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * A belt of a user's entries, with some strangers. The simulated camera has one field of view, so they are zoomed to fill it,
 * and each part is sent in the unit of its label. None is flawed or flipped, because the simulator cannot know what the
 * entries allow.
 */
public final class TaughtBelt implements Supplier<Conveyor.Part> {
    private static final double RADIUS_MM = 25;

    /** A label's unit, and its size on the belt over its size in that unit. */
    private record View(Unit unit, double zoom) {}

    private final Map<String, View> views = new LinkedHashMap<>();
    private final Conveyor conveyor;
    private final SplittableRandom random = new SplittableRandom(1);

    public TaughtBelt(List<Shape> entries) {
        List<Shape> drawings = new ArrayList<>();
        for (Shape entry : entries) {
            Unit unit = Unit.of(entry, Silhouette.of(entry));
            double length = requireNonNullElse(entry.mmPerUnit(), 1.0);
            double zoom = RADIUS_MM / radius(entry) / length;
            View view = views.computeIfAbsent(entry.labelOrId(), label -> new View(unit, zoom));
            if (view.unit.goesWith(unit)) {
                drawings.add(
                        entry.moved(Similarity.of(length * (unit.hasLength() ? view.zoom : zoom), 0, 0, 0, false)));
            }
        }
        conveyor = new Conveyor(1, drawings);
    }

    @Override
    public Conveyor.Part get() {
        Conveyor.Part part = conveyor.next(random.nextInt(10) == 0 ? Conveyor.Kind.STRANGE : Conveyor.Kind.GOOD);
        View view = views.getOrDefault(part.label(), views.values().iterator().next());
        double pixel = 1 / SimulatedCamera.PIXELS_PER_MM / view.zoom;
        Shape seen = part.shape().withMmPerUnit(view.unit.equals(Unit.MM) ? pixel : null);
        if (!view.unit.isInPixels()) {
            return new Conveyor.Part(seen, part.kind(), part.label(), part.pose());
        }
        Similarity toTaught = Similarity.of(pixel, 0, 0, 0, false);
        return new Conveyor.Part(
                seen.withGrid(PixelGrid.PIXEL_CENTRES).moved(toTaught),
                part.kind(),
                part.label(),
                part.pose().then(toTaught));
    }

    private static double radius(Shape shape) {
        Ring outline = shape.outline();
        Point centre = outline.centroid();
        return centre.distance(outline.point(outline.farthestFrom(centre)));
    }
}
