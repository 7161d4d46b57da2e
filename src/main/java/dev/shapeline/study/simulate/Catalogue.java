package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Generated drawings, in mm and with a tolerance. Each has a label of its own, which is also its id. */
public final class Catalogue {
    private Catalogue() {}

    /** The hardware of the demo: round, symmetric and handed parts, and pairs that differ only in size or in a hole. */
    public static List<Shape> hardware() {
        List<Shape> all = new ArrayList<>(List.of(
                drawing("nut-m8", nut(13), circle(0, 0, 3.4)),
                drawing("nut-m10", nut(16), circle(0, 0, 4.2)),
                drawing("washer", circle(0, 0, 10), circle(0, 0, 5.25)),
                drawing("bolt", bolt()),
                drawing("gear", gear(14), circle(0, 0, 4.5)),
                drawing("keyed-gear", gear(14), keyway(4.5)),
                drawing(
                        "link",
                        Sketch.rounded(
                                Ring.of(-17, -8, -6, -8, 0, -3, 6, -8, 17, -8, 17, 8, 6, 8, 0, 3, -6, 8, -17, 8),
                                7,
                                10),
                        circle(-10, 0, 3),
                        circle(10, 0, 3))));
        all.addAll(handed());
        return List.copyOf(all);
    }

    /** The hardware that differs from its mirror image. */
    static List<Shape> handed() {
        Ring bracket = Ring.of(0, 0, 36, 0, 36, 10, 12, 10, 12, 26, 0, 26);
        Ring lever = Ring.of(-8, -7, 6, -7, 14, -2, 31, -4, 33, 7, 28, 7, 26, 2, 12, 5, 5, 8, -8, 8);
        Ring latch = Ring.of(0, 0, 22, 0, 30, 8, 30, 20, 21, 20, 21, 13, 15, 13, 15, 20, 0, 20, 0, 13, 4, 10, 0, 7);
        return List.of(
                grippedAt(
                        new Point(17, 5),
                        drawing(
                                "bracket",
                                Sketch.rounded(bracket, 3, 8),
                                circle(6, 20, 2.5),
                                circle(6, 6, 2.5),
                                circle(30, 5, 2))),
                grippedAt(new Point(11, 1), drawing("lever", Sketch.rounded(lever, 5, 8), circle(-1, 0.5, 3.2))),
                grippedAt(new Point(16, 7), drawing("latch", Sketch.rounded(latch, 1.2, 6), circle(9, 6, 2.2))));
    }

    /**
     * Random stampings, 20 to 45 mm across, of 64 to 144 vertices, half of them with holes. Each has at least 16 random
     * dimensions, so no two are alike in any list that fits in memory. A longer list begins with the shorter one.
     */
    public static List<Shape> parts(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Shape> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            parts.add(stamping("part-" + i, random));
        }
        return parts;
    }

    static Shape stamping(String label, SplittableRandom random) {
        int corners = random.nextInt(8, 15);
        double size = random.nextDouble(14, 24);
        double[] xy = new double[2 * corners];
        for (int i = 0; i < corners; i++) {
            double angle = 2 * Math.PI * (i + random.nextDouble(-0.25, 0.25)) / corners;
            Sketch.polar(xy, i, size * random.nextDouble(0.5, 1), angle);
        }
        // The outline stays outside 0.41 of the size, and the holes inside 0.33 and clear of each other.
        List<Ring> holes = new ArrayList<>();
        double angle = random.nextDouble(2 * Math.PI);
        for (int left = random.nextInt(-1, 3); left > 0; left--) {
            double offset = size * random.nextDouble(0.16, 0.2) * (left == 1 ? 1 : -1);
            double radius = size * random.nextDouble(0.08, 0.13);
            holes.add(Sketch.regular(offset * StrictMath.cos(angle), offset * StrictMath.sin(angle), radius, 16));
        }
        return Sketch.drawing(label, Sketch.rounded(Ring.of(xy), random.nextDouble(2, 5), 8), holes);
    }

    private static Shape drawing(String label, Ring outline, Ring... holes) {
        return Sketch.drawing(label, outline, List.of(holes));
    }

    private static Shape grippedAt(Point point, Shape shape) {
        return shape.withTeaching(new Teaching(shape.teaching().tolerance(), false, null, point));
    }

    private static Ring circle(double x, double y, double radius) {
        return Sketch.regular(x, y, radius, 72);
    }

    private static Ring nut(double acrossFlats) {
        return Sketch.rounded(Sketch.regular(0, 0, acrossFlats / Math.sqrt(3), 6), 0.6, 4);
    }

    /** An M8 bolt from the side. */
    private static Ring bolt() {
        List<Point> side = new ArrayList<>(
                List.of(new Point(0, 5.5), new Point(0.8, 6.5), new Point(5.3, 6.5), new Point(5.3, 4)));
        for (int turn = 0; turn < 14; turn++) {
            side.add(new Point(15 + 1.25 * turn, 4));
            side.add(new Point(15.625 + 1.25 * turn, 3.45));
        }
        int n = side.size();
        double[] xy = new double[4 * n];
        for (int i = 0; i < 2 * n; i++) {
            Point point = side.get(i < n ? i : 2 * n - 1 - i);
            xy[2 * i] = point.x();
            xy[2 * i + 1] = i < n ? -point.y() : point.y();
        }
        return Ring.of(xy);
    }

    private static Ring gear(int teeth) {
        double[] pitchShare = {-0.33, -0.26, -0.13, 0.13, 0.26, 0.33};
        double[] radius = {11.8, 13.8, 15.5, 15.5, 13.8, 11.8};
        double[] xy = new double[2 * teeth * radius.length];
        for (int i = 0; i < xy.length / 2; i++) {
            int tooth = i / radius.length;
            int k = i % radius.length;
            Sketch.polar(xy, i, radius[k], 2 * Math.PI * (tooth + pitchShare[k]) / teeth);
        }
        return Ring.of(xy);
    }

    /** A bore with a keyway 3 mm wide and 2 mm deep. */
    private static Ring keyway(double radius) {
        int arc = 64;
        double gap = StrictMath.asin(1.5 / radius);
        double[] xy = new double[2 * arc + 4];
        for (int i = 0; i < arc; i++) {
            Sketch.polar(xy, i, radius, gap + (2 * Math.PI - 2 * gap) * i / (arc - 1));
        }
        System.arraycopy(new double[] {radius + 2, -1.5, radius + 2, 1.5}, 0, xy, 2 * arc, 4);
        return Ring.of(xy);
    }
}
