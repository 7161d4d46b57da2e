package dev.shapeline.core.inspect;

import dev.shapeline.core.feature.Bend;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;

/** Where an entry's boundary turns so sharply that a camera rounds it. */
final class Corners {
    /** A corner turns this far, within so many places to either side. */
    private static final double CORNER_TURN = Math.toRadians(40);

    private static final int FARTHEST_CORNER = 24;

    private Corners() {}

    /** For each place, the distance along its ring to the nearest corner; infinite where none is near. */
    static float[] distances(Boundary boundary) {
        float[] distances = new float[boundary.x.length];
        for (int r = 0; r < boundary.rings.size(); r++) {
            Ring samples = boundary.samples(r);
            int n = samples.size();
            double step = samples.perimeter() / n;
            double[] turns = Bend.turns(samples);
            for (int i = 0; i < n; i++) {
                double ahead = turns[i];
                double behind = turns[i];
                int reach = 0;
                while (reach < FARTHEST_CORNER && Math.max(Math.abs(ahead), Math.abs(behind)) < CORNER_TURN) {
                    reach++;
                    ahead += turns[(i + reach) % n];
                    behind += turns[Math.floorMod(i - reach, n)];
                }
                // A drawing's corner may lie up to a step nearer than the sample that completes its turn.
                distances[boundary.ringStart[r] + i] =
                        reach == FARTHEST_CORNER ? Float.POSITIVE_INFINITY : (float) (Math.max(0, reach - 1) * step);
            }
        }
        return distances;
    }
}
