package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part that began a group, to which later ones are fitted. Stored. */
final class FirstPart {
    /** Enough for the teeth of a gear on a screen. */
    private static final int PICTURE_POINTS = 1_000;

    private static final int FEWEST_ON_RING = 8;

    /** The outline, then the holes. */
    private final List<double[]> rings = new ArrayList<>();

    private @Nullable Double mmPerUnit;
    private @Nullable PixelGrid grid;

    static FirstPart of(Shape shape) {
        FirstPart part = new FirstPart();
        part.rings.add(shape.outline().toArray());
        shape.holes().forEach(hole -> part.rings.add(hole.toArray()));
        part.mmPerUnit = shape.mmPerUnit();
        part.grid = Unit.kept(shape).grid();
        return part;
    }

    Shape shape() {
        return shape(rings.stream().map(Ring::of).toList())
                .withMmPerUnit(mmPerUnit)
                .withGrid(grid);
    }

    /** Its true edge, thinned out, about the centre of its outline, and in mm if it has a scale. */
    Shape picture() {
        Boundary boundary = new Boundary(Silhouette.of(shape()));
        List<Ring> edges = IntStream.range(0, boundary.rings.size())
                .mapToObj(boundary::trueEdge)
                .toList();
        double kept =
                (double) PICTURE_POINTS / edges.stream().mapToInt(Ring::size).sum();
        Similarity toSize = new Similarity(boundary.radius() * requireNonNullElse(mmPerUnit, 1.0), 0, 0, 0, false);
        return shape(edges.stream()
                        .map(edge ->
                                kept >= 1 ? edge : edge.resample(Math.max(FEWEST_ON_RING, (int) (kept * edge.size()))))
                        .map(edge -> edge.moved(toSize))
                        .toList())
                .withMmPerUnit(mmPerUnit == null ? null : Double.valueOf(1));
    }

    private static Shape shape(List<Ring> rings) {
        return Shape.of("first", null, rings.get(0)).withRings(rings.get(0), rings.subList(1, rings.size()));
    }
}
