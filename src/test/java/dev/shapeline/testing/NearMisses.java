package dev.shapeline.testing;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Flaws;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Families of parts in mm, each with relatives that must not go in its bin: the next size, a tooth more, a missing hole.
 * Every relative is at least 0.4 mm off somewhere, or differs by a hole.
 */
public final class NearMisses {
    /**
     * A part without a tolerance, and its relatives by what is wrong with them. Each is given by how far it has rolled, from 0
     * to 1, which changes only a screw.
     */
    public record Family(String label, DoubleFunction<Shape> good, Map<String, DoubleFunction<Shape>> relatives) {
        /** The drawing. */
        public Shape part() {
            return rolled(0.3);
        }

        public Shape rolled(double roll) {
            return good.apply(roll).withId(label).withLabel(label);
        }
    }

    private NearMisses() {}

    /** One family of each kind, with random dimensions. */
    public static List<Family> draw(SplittableRandom random) {
        double shank = random.nextInt(5, 11);
        double length = random.nextInt(25, 70);
        double outer = random.nextDouble(9, 20);
        double bore = random.nextDouble(0.25, 0.55) * outer;
        double ring = random.nextDouble(21, 26);
        int teeth = random.nextInt(18, 60);
        double width = random.nextDouble(40, 90);
        int pins = random.nextInt(6, 16);
        Shape stamping = Catalogue.parts(1, random.nextLong()).get(0).withTeaching(Teaching.NONE);
        Ring[] holes = {circle(8, 8, 3), circle(width - 8, 8, 3), circle(width / 3, 20, 0.7)};
        Ring plate = Rings.box(0, 0, width, 30);
        Screw screw = Screw.metric(2 * random.nextInt(4, 7), random.nextInt(20, 45));
        return List.of(
                family(
                        "screw",
                        roll -> shape(screw.at(roll)),
                        screw.faults().entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        fault -> roll -> shape(fault.getValue().at(roll))))),
                family(
                        "bolt",
                        shape(bolt(shank, length, 0.9)),
                        Map.of(
                                "thinner", shape(bolt(shank - 1, length, 0.9)),
                                "longer", shape(bolt(shank, length + 1.5, 0.9)),
                                "unthreaded", shape(bolt(shank, length, 0)))),
                family(
                        "washer",
                        shape(circle(0, 0, outer), circle(0, 0, bore)),
                        Map.of(
                                "next bore", shape(circle(0, 0, outer), circle(0, 0, bore + 0.5)),
                                "off centre", shape(circle(0, 0, outer), circle(0.9, 0, bore)),
                                "blank", shape(circle(0, 0, outer)))),
                family(
                        "o-ring",
                        shape(circle(0, 0, ring), circle(0, 0, ring - 2)),
                        Map.of(
                                "thicker cord", shape(circle(0, 0, ring + 0.5), circle(0, 0, ring - 2.5)),
                                "oval",
                                        shape(
                                                Rings.polar(240, a -> ring + 0.5 * Math.cos(2 * a)),
                                                Rings.polar(240, a -> ring - 2 + 0.5 * Math.cos(2 * a))))),
                family(
                        "gear",
                        shape(gear(teeth, 0, 1), circle(0, 0, 3)),
                        Map.of(
                                "a tooth more", shape(gear(teeth + 1, 0, 1), circle(0, 0, 3)),
                                "three thick teeth", shape(gear(teeth, 3, 1), circle(0, 0, 3)),
                                "blank", shape(gear(teeth, 0, 0), circle(0, 0, 3)))),
                family(
                        "plate",
                        shape(plate, holes),
                        Map.of(
                                "no pilot hole", shape(plate, holes[0], holes[1]),
                                "extra pilot hole",
                                        shape(plate, holes[0], holes[1], holes[2], circle(width / 2, 12, 0.5)),
                                "wider bore", shape(plate, circle(8, 8, 3.5), holes[1], holes[2]),
                                "moved bore", shape(plate, circle(9, 8, 3), holes[1], holes[2]))),
                family(
                        "header",
                        shape(header(pins, 0, 0)),
                        Map.of(
                                "short pin",
                                shape(header(pins, 0, 0.9)),
                                "pin out of place",
                                shape(header(pins, 0.5, 0)))),
                family(
                        "stamping",
                        stamping,
                        Map.of(
                                "chip or burr",
                                Flaws.damage(stamping, random),
                                "5% larger",
                                stamping.moved(Similarity.of(1.05, 0, 0, 0, false)))));
    }

    /** The part as it is honestly made: up to 0.1% off in size, and with every edge up to 0.04 mm out or in. */
    public static Shape made(Shape drawing, SplittableRandom random) {
        double offset = random.nextDouble(-0.04, 0.04);
        return drawing.withRings(
                        grown(drawing.outline(), offset),
                        drawing.holes().stream()
                                .map(hole -> grown(hole, -offset))
                                .toList())
                .moved(Similarity.of(random.nextDouble(0.999, 1.001), 0, 0, 0, false));
    }

    private static Family family(String label, Shape part, Map<String, Shape> relatives) {
        Map<String, DoubleFunction<Shape>> unrolled = new HashMap<>();
        relatives.forEach((fault, shape) -> unrolled.put(fault, roll -> shape));
        return family(label, roll -> part, unrolled);
    }

    private static Family family(
            String label, DoubleFunction<Shape> part, Map<String, DoubleFunction<Shape>> relatives) {
        Map<String, DoubleFunction<Shape>> all = new TreeMap<>(relatives);
        all.put("a size up", roll -> part.apply(roll).moved(Similarity.of(1.125, 0, 0, 0, false)));
        all.put("a size down", roll -> part.apply(roll).moved(Similarity.of(0.875, 0, 0, 0, false)));
        return new Family(label, part, all);
    }

    private static Shape shape(Ring outline, Ring... holes) {
        return Shape.of("", null, outline, holes).withMmPerUnit(1.0).withGrid(PixelGrid.NONE);
    }

    private static Ring circle(double x, double y, double radius) {
        return Rings.circle(x, y, radius);
    }

    /** Moves each vertex along its bisector, so that the edges move by the offset. */
    private static Ring grown(Ring ring, double offset) {
        int n = ring.size();
        double outwards = Math.signum(ring.signedArea()) * offset;
        double[] xy = ring.toArray();
        for (int i = 0; i < n; i++) {
            Point at = ring.point(i);
            Point before = ring.point((i + n - 1) % n);
            Point after = ring.point((i + 1) % n);
            double dx = (at.x() - before.x()) / at.distance(before) + (after.x() - at.x()) / at.distance(after);
            double dy = (at.y() - before.y()) / at.distance(before) + (after.y() - at.y()) / at.distance(after);
            double shift = 2 * outwards / Math.max(0.5, dx * dx + dy * dy);
            xy[2 * i] += shift * dy;
            xy[2 * i + 1] -= shift * dx;
        }
        return Ring.of(xy);
    }

    /** From the side, with a thread of 1.5 mm pitch on its last 15 mm; with no depth, at the thread's mean diameter. */
    private static Ring bolt(double shank, double length, double depth) {
        List<Point> side = new ArrayList<>(
                List.of(new Point(-4, 0.8 * shank), new Point(0, 0.8 * shank), new Point(0, shank / 2)));
        for (int i = 0; i <= 20; i++) {
            side.add(new Point(length - 15 + 0.75 * i, shank / 2 - (depth == 0 ? 0.45 : depth * (i % 2))));
        }
        int n = side.size();
        return Ring.of(IntStream.range(0, 2 * n)
                .boxed()
                .flatMapToDouble(i -> i < n
                        ? DoubleStream.of(side.get(i).x(), -side.get(i).y())
                        : DoubleStream.of(
                                side.get(2 * n - 1 - i).x(),
                                side.get(2 * n - 1 - i).y()))
                .toArray());
    }

    /** Of module 1. The first {@code thick} teeth are 0.45 mm thicker on each flank. */
    private static Ring gear(int teeth, int thick, double height) {
        double pitchRadius = teeth / 2.0;
        double[] along = {-1, -0.4, 0.4, 1};
        double[] xy = new double[8 * teeth];
        for (int i = 0; i < 4 * teeth; i++) {
            int tooth = i / 4;
            double angle = (tooth * Math.PI + along[i % 4] + (tooth < thick ? Math.signum(along[i % 4]) * 0.45 : 0))
                    / pitchRadius;
            double radius = pitchRadius + height * (Math.abs(along[i % 4]) < 1 ? 1 : -1);
            xy[2 * i] = radius * Math.cos(angle);
            xy[2 * i + 1] = radius * Math.sin(angle);
        }
        return Ring.of(xy);
    }

    /** A row of pins, of which the third is moved or cut short. */
    private static Ring header(int pins, double moved, double cut) {
        DoubleStream.Builder xy = DoubleStream.builder()
                .add(0)
                .add(5)
                .add(0)
                .add(0)
                .add(2.54 * pins)
                .add(0)
                .add(2.54 * pins)
                .add(5);
        for (int pin = pins - 1; pin >= 0; pin--) {
            double x = 2.54 * (pin + 0.5) + (pin == 2 ? moved : 0);
            double tip = 11 - (pin == 2 ? cut : 0);
            xy.add(x + 0.4)
                    .add(5)
                    .add(x + 0.4)
                    .add(tip)
                    .add(x - 0.4)
                    .add(tip)
                    .add(x - 0.4)
                    .add(5);
        }
        return Ring.of(xy.build().toArray());
    }
}
