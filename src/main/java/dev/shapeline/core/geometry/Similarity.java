package dev.shapeline.core.geometry;

/**
 * The map {@code p -> (a + ib) * M(p) + (tx, ty)} on complex numbers, where M negates x when {@code mirrored}.
 * Rotations turn +x towards +y.
 */
public record Similarity(double a, double b, double tx, double ty, boolean mirrored) {
    public static final Similarity IDENTITY = new Similarity(1, 0, 0, 0, false);

    public static Similarity of(double scale, double rotationDeg, double tx, double ty, boolean mirrored) {
        double angle = Math.toRadians(rotationDeg);
        return new Similarity(scale * StrictMath.cos(angle), scale * StrictMath.sin(angle), tx, ty, mirrored);
    }

    /** The least-squares map of each vertex of {@code from} onto the same vertex of {@code to}. */
    public static Similarity fit(Ring from, Ring to, boolean mirrored) {
        int n = from.size();
        double hand = mirrored ? -1 : 1;
        double fromX = 0;
        double fromY = 0;
        double toX = 0;
        double toY = 0;
        for (int i = 0; i < n; i++) {
            fromX += hand * from.x(i) / n;
            fromY += from.y(i) / n;
            toX += to.x(i) / n;
            toY += to.y(i) / n;
        }
        double dot = 0;
        double cross = 0;
        double norm = 0;
        for (int i = 0; i < n; i++) {
            double x = hand * from.x(i) - fromX;
            double y = from.y(i) - fromY;
            dot += x * (to.x(i) - toX) + y * (to.y(i) - toY);
            cross += x * (to.y(i) - toY) - y * (to.x(i) - toX);
            norm += x * x + y * y;
        }
        double a = dot / norm;
        double b = cross / norm;
        return new Similarity(a, b, toX - a * fromX + b * fromY, toY - b * fromX - a * fromY, mirrored);
    }

    public double scale() {
        return Math.sqrt(a * a + b * b);
    }

    /** In [0, 360). */
    public double rotationDeg() {
        return (Math.toDegrees(StrictMath.atan2(b, a)) + 360) % 360;
    }

    public double x(double x, double y) {
        return a * (mirrored ? -x : x) - b * y + tx;
    }

    public double y(double x, double y) {
        return b * (mirrored ? -x : x) + a * y + ty;
    }

    public Point apply(Point p) {
        return new Point(x(p.x(), p.y()), y(p.x(), p.y()));
    }

    /** This map followed by {@code next}. */
    public Similarity then(Similarity next) {
        double turn = next.mirrored ? -b : b;
        return new Similarity(
                next.a * a - next.b * turn,
                next.a * turn + next.b * a,
                next.x(tx, ty),
                next.y(tx, ty),
                mirrored != next.mirrored);
    }

    public Similarity inverse() {
        double norm = a * a + b * b;
        Similarity linear = new Similarity(a / norm, (mirrored ? b : -b) / norm, 0, 0, mirrored);
        return new Similarity(linear.a, linear.b, -linear.x(tx, ty), -linear.y(tx, ty), mirrored);
    }
}
