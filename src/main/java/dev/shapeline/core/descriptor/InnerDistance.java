package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Shortest paths inside a polygon: its visibility graph, closed by Floyd and Warshall's algorithm. Neighbours on a ring
 * always see each other, so every distance is finite even where sampling made a thin limb cross itself.
 */
final class InnerDistance {
    /** The share of a chord, at either end, within which a crossing is the chord's own end point. */
    private static final double END = 1e-9;

    private final Ring nodes;
    private final int[] next;
    private final double[] side;

    private InnerDistance(List<Ring> rings) {
        nodes = Ring.of(rings.stream()
                .flatMapToDouble(ring -> Arrays.stream(ring.toArray()))
                .toArray());
        next = new int[nodes.size()];
        side = new double[nodes.size()];
        int first = 0;
        for (Ring ring : rings) {
            for (int i = 0; i < ring.size(); i++) {
                next[first + i] = first + (i + 1) % ring.size();
            }
            first += ring.size();
        }
    }

    /**
     * The distances between the vertices of an outline, going round holes. Holes are sampled as densely as the outline,
     * largest first, until they have as many points as it has; one that would get under four is no obstacle.
     */
    static double[][] between(Ring outline, List<Ring> holes) {
        int n = outline.size();
        double step = outline.perimeter() / n;
        List<Ring> rings = new ArrayList<>(List.of(outline));
        long budget = n;
        for (Ring hole : holes.stream()
                .sorted(Comparator.comparingDouble(Ring::perimeter).reversed())
                .toList()) {
            int count = (int) Math.min(budget, Math.round(hole.perimeter() / step));
            if (count >= 4) {
                rings.add(hole.resample(count));
                budget -= count;
            }
        }
        double[][] all = new InnerDistance(rings).shortestPaths();
        double[][] kept = new double[n][];
        Arrays.setAll(kept, i -> Arrays.copyOf(all[i], n));
        return kept;
    }

    /** The distances between all vertices as the crow flies. */
    static double[][] straight(Ring ring) {
        int n = ring.size();
        double[] xs = new double[n];
        double[] ys = new double[n];
        for (int i = 0; i < n; i++) {
            xs[i] = ring.x(i);
            ys[i] = ring.y(i);
        }
        double[][] distances = new double[n][];
        for (int i = 0; i < n; i++) {
            distances[i] = distancesFrom(xs[i], ys[i], xs, ys);
        }
        return distances;
    }

    private static double[] distancesFrom(double x, double y, double[] xs, double[] ys) {
        double[] row = new double[xs.length];
        for (int j = 0; j < row.length; j++) {
            double dx = xs[j] - x;
            double dy = ys[j] - y;
            row[j] = Math.sqrt(dx * dx + dy * dy);
        }
        return row;
    }

    private double[][] shortestPaths() {
        int n = nodes.size();
        double[][] paths = straight(nodes);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                if (next[i] != j && next[j] != i && !sees(i, j)) {
                    paths[i][j] = Double.POSITIVE_INFINITY;
                    paths[j][i] = Double.POSITIVE_INFINITY;
                }
            }
        }
        for (int via = 0; via < n; via++) {
            for (double[] row : paths) {
                relax(row, row[via], paths[via]);
            }
        }
        return paths;
    }

    private static void relax(double[] row, double toVia, double[] fromVia) {
        for (int j = 0; j < row.length; j++) {
            row[j] = Math.min(row[j], toVia + fromVia[j]);
        }
    }

    /**
     * Whether no edge cuts the chord and an odd number cut its line before it. Both tests read one table of sides, so
     * they agree even where the chord runs along a straight edge and rounding decides the side.
     */
    private boolean sees(int from, int to) {
        double x = nodes.x(from);
        double y = nodes.y(from);
        double dx = nodes.x(to) - x;
        double dy = nodes.y(to) - y;
        double squared = dx * dx + dy * dy;
        for (int i = 0; i < side.length; i++) {
            side[i] = dx * (nodes.y(i) - y) - dy * (nodes.x(i) - x);
        }
        boolean inside = false;
        for (int a = 0; a < side.length; a++) {
            int b = next[a];
            if ((side[a] > 0) != (side[b] > 0)) {
                double share = side[a] / (side[a] - side[b]);
                double cutX = nodes.x(a) - x + share * (nodes.x(b) - nodes.x(a));
                double cutY = nodes.y(a) - y + share * (nodes.y(b) - nodes.y(a));
                double along = (cutX * dx + cutY * dy) / squared;
                if (along <= END) {
                    inside = !inside;
                } else if (along < 1 - END) {
                    return false;
                }
            }
        }
        return inside;
    }
}
