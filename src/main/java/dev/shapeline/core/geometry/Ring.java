package dev.shapeline.core.geometry;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * An immutable closed polyline: the last vertex joins the first. It holds whatever the sender gave, so it may be empty,
 * cross itself or contain NaN; {@link Silhouette} is the checked form.
 */
public final class Ring {
    private final double[] xy;

    private Ring(double[] xy) {
        if (xy.length % 2 != 0) {
            throw new IllegalArgumentException("a ring needs an x and a y for each vertex");
        }
        this.xy = xy;
    }

    /** Copies x0, y0, x1, y1, ... */
    public static Ring of(double... xy) {
        return new Ring(xy.clone());
    }

    /** Copies the first {@code vertices} pairs of a buffer. */
    public static Ring ofPrefix(double[] xy, int vertices) {
        return new Ring(Arrays.copyOf(xy, 2 * vertices));
    }

    /** Takes over an array that nothing else will write to. */
    public static Ring wrap(double[] xy) {
        return new Ring(xy);
    }

    public int size() {
        return xy.length / 2;
    }

    public double x(int i) {
        return xy[2 * i];
    }

    public double y(int i) {
        return xy[2 * i + 1];
    }

    public Point point(int i) {
        return new Point(x(i), y(i));
    }

    /** A copy of x0, y0, x1, y1, ... */
    public double[] toArray() {
        return xy.clone();
    }

    public double perimeter() {
        double sum = 0;
        for (int i = 0, previous = size() - 1; i < size(); previous = i++) {
            sum += edgeLength(previous, i);
        }
        return sum;
    }

    /** Positive when the ring turns from +x towards +y, which is clockwise on a screen. */
    public double signedArea() {
        double sum = 0;
        for (int i = 2; i < size(); i++) {
            sum += fanArea(i);
        }
        return sum / 2;
    }

    /** The centre of the enclosed area; NaN when there is none. */
    public Point centroid() {
        double area = 0;
        double sumX = 0;
        double sumY = 0;
        for (int i = 2; i < size(); i++) {
            double part = fanArea(i);
            area += part;
            sumX += part * (x(i - 1) + x(i) - 2 * x(0));
            sumY += part * (y(i - 1) + y(i) - 2 * y(0));
        }
        return new Point(x(0) + sumX / (3 * area), y(0) + sumY / (3 * area));
    }

    /** The index of the vertex farthest from a point; the first of equals. */
    public int farthestFrom(Point point) {
        int farthest = 0;
        double most = -1;
        for (int i = 0; i < size(); i++) {
            double dx = x(i) - point.x();
            double dy = y(i) - point.y();
            if (dx * dx + dy * dy > most) {
                most = dx * dx + dy * dy;
                farthest = i;
            }
        }
        return farthest;
    }

    /** Whether the point is enclosed, by the even-odd rule. */
    public boolean contains(double x, double y) {
        boolean inside = false;
        for (int i = 0, j = size() - 1; i < size(); j = i++) {
            if ((y(i) > y) != (y(j) > y) && x < x(i) + (y - y(i)) * (x(j) - x(i)) / (y(j) - y(i))) {
                inside = !inside;
            }
        }
        return inside;
    }

    /** How far along the ring each vertex lies, and then the perimeter. */
    public double[] lengthsAlong() {
        int n = size();
        double[] starts = new double[n + 1];
        for (int i = 0; i < n; i++) {
            starts[i + 1] = starts[i] + edgeLength(i, i + 1 == n ? 0 : i + 1);
        }
        return starts;
    }

    /** {@code count} points at equal steps of arc length, the first on vertex 0. The ring must have a vertex. */
    public Ring resample(int count) {
        return resample(count, lengthsAlong());
    }

    /** The same for a caller that has {@link #lengthsAlong} already. */
    public Ring resample(int count, double[] starts) {
        int n = size();
        // Each edge marks the first point beyond its start. That spares a search and its unpredictable branch.
        double step = starts[n] / count;
        double perStep = step > 0 ? 1 / step : 0;
        int[] marks = new int[count + 2];
        for (int i = 1; i < n; i++) {
            marks[Math.min(count, (int) (starts[i] * perStep)) + 1] = i;
        }
        double[] out = new double[2 * count];
        for (int k = 0, edge = 0; k < count; k++) {
            edge = Math.max(edge, marks[k]);
            int next = edge + 1 == n ? 0 : edge + 1;
            double length = starts[edge + 1] - starts[edge];
            double along = length > 0 ? (k * step - starts[edge]) / length : 0;
            out[2 * k] = x(edge) + along * (x(next) - x(edge));
            out[2 * k + 1] = y(edge) + along * (y(next) - y(edge));
        }
        return new Ring(out);
    }

    /** The same ring walked the other way from the same first vertex. */
    public Ring reversed() {
        double[] out = new double[xy.length];
        for (int i = 0; i < size(); i++) {
            int from = i == 0 ? 0 : size() - i;
            out[2 * i] = x(from);
            out[2 * i + 1] = y(from);
        }
        return new Ring(out);
    }

    /** The same ring listed from another vertex. */
    public Ring startingAt(int vertex) {
        if (vertex == 0) {
            return this;
        }
        double[] out = new double[xy.length];
        System.arraycopy(xy, 2 * vertex, out, 0, xy.length - 2 * vertex);
        System.arraycopy(xy, 0, out, xy.length - 2 * vertex, 2 * vertex);
        return new Ring(out);
    }

    public Ring moved(Similarity move) {
        double[] out = new double[xy.length];
        for (int i = 0; i < size(); i++) {
            out[2 * i] = move.x(x(i), y(i));
            out[2 * i + 1] = move.y(x(i), y(i));
        }
        return new Ring(out);
    }

    public Ring mapped(UnaryOperator<Point> map) {
        double[] out = new double[xy.length];
        for (int i = 0; i < size(); i++) {
            Point to = map.apply(point(i));
            out[2 * i] = to.x();
            out[2 * i + 1] = to.y();
        }
        return new Ring(out);
    }

    private double edgeLength(int from, int to) {
        double dx = x(to) - x(from);
        double dy = y(to) - y(from);
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** Twice the area of the triangle on vertices 0, i - 1 and i: far from the origin, this keeps its digits. */
    private double fanArea(int i) {
        return (x(i - 1) - x(0)) * (y(i) - y(0)) - (x(i) - x(0)) * (y(i - 1) - y(0));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Ring ring && Arrays.equals(xy, ring.xy);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(xy);
    }

    @Override
    public String toString() {
        return "Ring" + Arrays.toString(xy);
    }
}
