package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.shape.Shape;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells dust and crumbs from the parts of a label, by their size. */
public final class Specks {
    /** Of the largest shape in its photo. The smallest real form, a nut on edge, has two thirds of the area of a flat one. */
    private static final double BESIDE_A_PART = 1.0 / 10;

    /** Of the label's usual area. A pin of 20 diameters that stands on end has a twenty-fifth of what it has lying. */
    private static final double ANYWHERE = 1.0 / 30;

    /** Where size says nothing, two outlines that are this alike in how compact they are may be one part. */
    private static final double SAME_COMPACTNESS = 1.2;

    private Specks() {}

    /** The ids of the specks among the shapes of one label. A shape with a hole is none. */
    public static Set<String> among(List<Shape> shapes) {
        Set<String> specks = new LinkedHashSet<>();
        // Shapes with and without a scale have no area in common.
        for (List<Shape> alike : shapes.stream()
                .collect(Collectors.partitioningBy(shape -> shape.mmPerUnit() != null))
                .values()) {
            Map<String, Shape> largest = new HashMap<>();
            alike.forEach(
                    shape -> largest.merge(photo(shape), shape, (one, other) -> area(one) < area(other) ? other : one));
            List<Shape> parts = largest.values().stream()
                    .sorted(Comparator.comparingDouble(Specks::area))
                    .toList();
            for (Shape shape : alike) {
                Shape usual = parts.get(parts.size() / 2);
                if (shape.holes().isEmpty()
                        && (area(shape) < BESIDE_A_PART * area(requireNonNull(largest.get(photo(shape))))
                                || (area(shape) < ANYWHERE * area(usual) && !mayBeSmallCopy(shape, usual)))) {
                    specks.add(shape.id());
                }
            }
        }
        return specks;
    }

    private static boolean mayBeSmallCopy(Shape shape, Shape usual) {
        boolean sized = !shape.teaching().anySize() && (shape.mmPerUnit() != null || Fitter.isTrace(shape));
        double ratio = compactness(shape) / compactness(usual);
        return !sized && usual.holes().isEmpty() && Math.max(ratio, 1 / ratio) < SAME_COMPACTNESS;
    }

    /**
     * The shapes of one photo have its name as their id, with #1, #2 and so on. Those whose id another label has get their own label
     * in front. A camera's correction takes the frame away, and leaves the pixels.
     */
    private static String photo(Shape shape) {
        String id = shape.id();
        String own = shape.labelOrId() + "/";
        int mark = id.lastIndexOf('#');
        boolean seen =
                shape.frame() != null || (shape.grid() != null && shape.grid().step() > 0);
        return mark > 0 && seen ? (id.startsWith(own) ? "" : own) + id.substring(0, mark) : id;
    }

    private static double area(Shape shape) {
        return Math.abs(shape.outline().signedArea()) * Math.pow(requireNonNullElse(shape.mmPerUnit(), 1.0), 2);
    }

    private static double compactness(Shape shape) {
        return Math.abs(shape.outline().signedArea()) / Math.pow(shape.outline().perimeter(), 2);
    }
}
