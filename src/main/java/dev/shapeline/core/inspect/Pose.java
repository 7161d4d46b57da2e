package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Similarity;

/**
 * Maps the entry's coordinates onto the query's: {@code query = scale * R(rotationDeg) * M * entry + (tx, ty)}.
 *
 * @param symmetry the entry's order of rotational symmetry, holes included: 1 for none, 0 for a round part
 */
public record Pose(double scale, double rotationDeg, double tx, double ty, boolean mirrored, int symmetry) {

    public Similarity toSimilarity() {
        return Similarity.of(scale, rotationDeg, tx, ty, mirrored);
    }
}
