package dev.shapeline.core.inspect;

import dev.shapeline.core.feature.Places;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * How far each place of an entry may be off for its own features, beside the camera's noise. The shares lie between what
 * honest parts and near misses do in {@code DefaultsStudy}, and pass the real jigsaw pieces.
 */
final class Allowances {
    static final double SHARE_OF_DIAMETER = 0.006;

    /** Of the wall, gap or hole. The next size of a bolt or a bore is 8% or more away on each side. */
    private static final double SHARE_OF_WALL = 0.06;

    /** Of the height of a tooth or a step. A blank between crest and root is half of it away. */
    private static final double SHARE_OF_TOOTH = 0.25;

    /** Of the diameter, so that rounding does not reject a drawing at a thin tip. */
    private static final double LEAST_SHARE = 0.0005;

    /** Features are read from a polygon that keeps within these of the ring: shares of the part and of the ring, and pixels. */
    private static final double COARSE_PART = 0.002;

    private static final double COARSE_RING = 0.04;
    private static final double COARSE_PIXELS = 1.2;

    /** Lower teeth and thinner walls, in pixels, are fluff on the sample. */
    private static final double FLUFF = 5;

    /** So is a bump below this share of the diameter, as on the real jigsaw pieces, unless its ring has so many flanks. */
    private static final double LONE_FLUFF = 0.012;

    private static final int REPEATED = 6;

    /** The fibres on those pieces are up to this many pixels thick, and this many times as long as fluff is high, with so many sides in all. */
    private static final double LINT_PIXELS = 10;

    private static final double LINT_LENGTH = 4;
    private static final int MOST_LINT = 12;

    /** Two edges bound a wall when they are within 45 degrees of facing each other. */
    private static final double FACING = -0.7;

    /** An edge is a tooth's flank between two opposite bends of at least this. */
    private static final double BEND = Math.toRadians(30);

    /** A corner moves farther than its edges, by 1 / sin of half its angle. This bounds that for a sharp tip. */
    private static final double MOST_MITRE = 2.5;

    /** For each sample of the boundary, in its units. */
    final float[] lengths;

    final float[] mitres;

    private final Boundary boundary;
    private final double grain;

    /** An edge of the coarse polygon. The z of each end is its place among the ring's samples. */
    private record Side(int ring, LineSegment line, double normalX, double normalY) {
        /** The cosine between the two normals. */
        double faces(Side other) {
            return normalX * other.normalX + normalY * other.normalY;
        }
    }

    Allowances(Boundary boundary, double grain) {
        this.boundary = boundary;
        this.grain = grain;
        lengths = new float[boundary.x.length];
        mitres = new float[lengths.length];
        Arrays.fill(lengths, (float) (SHARE_OF_DIAMETER * boundary.diameter()));
        Arrays.fill(mitres, 1);
        List<Side> all = new ArrayList<>();
        List<Side> lint = new ArrayList<>();
        STRtree tree = new STRtree();
        for (int r = 0; r < boundary.rings.size(); r++) {
            List<Side> sides = sides(r);
            if (r > 0) {
                limit(r, 0, samples(r) - 1, SHARE_OF_WALL * boundary.ringWidth[r]);
            }
            if (r == 0) {
                lint.addAll(lint(sides));
            }
            double shortest = cornersAndTeeth(r, sides, r == 0 ? lint.size() : 0);
            sides.removeIf(side -> side.line.getLength() < shortest);
            sides.forEach(side -> tree.insert(new Envelope(side.line.p0, side.line.p1), side));
            all.addAll(sides);
        }
        all.forEach(side -> walls(side, tree));
        lint.forEach(this::excuse);
    }

    /** The sides of a few short fibres that cling to a traced sample. Many are a row of pins. */
    private List<Side> lint(List<Side> sides) {
        double fluff = LONE_FLUFF * boundary.diameter();
        double thickest = Math.min(fluff, LINT_PIXELS * grain);
        List<Side> fibres = grain == 0 || fluff < FLUFF * grain
                ? List.of()
                : sides.stream()
                        .filter(side ->
                                side.line.getLength() < LINT_LENGTH * fluff && side.line.getLength() > thickest / 2)
                        .toList();
        List<Side> lint = fibres.stream()
                .filter(side -> fibres.stream()
                        .anyMatch(other -> side.faces(other) < FACING && side.line.distance(other.line) < thickest))
                .limit(MOST_LINT + 1)
                .toList();
        return lint.size() > MOST_LINT ? List.of() : lint;
    }

    /** A fibre is no feature to guard, and the next part may lack it. What is higher than fluff still counts. */
    private void excuse(Side lint) {
        double fluff = LONE_FLUFF * boundary.diameter();
        double reach =
                LINT_LENGTH / 2 * fluff * samples(0) / boundary.rings.get(0).perimeter();
        for (int k = (int) (lint.line.p0.z - reach); k <= lint.line.p1.z + reach; k++) {
            lengths[place(0, k)] = (float) (fluff - Band.NOISE_PIXELS * grain);
        }
    }

    private List<Side> sides(int r) {
        double within = Math.max(
                COARSE_PIXELS * grain,
                Math.min(COARSE_PART * boundary.diameter(), COARSE_RING * boundary.ringWidth[r]));
        Coordinate[] kept = Places.simplified(boundary, r, within);
        List<Side> sides = new ArrayList<>();
        for (int i = 0; i + 1 < kept.length; i++) {
            LineSegment line = new LineSegment(kept[i], kept[i + 1]);
            double length = line.getLength();
            if (length > 0) {
                sides.add(new Side(r, line, (line.p1.y - line.p0.y) / length, (line.p0.x - line.p1.x) / length));
            }
        }
        return sides;
    }

    /** Returns the length below which a side of this ring may belong to fluff. So many of its sides are lint. */
    private double cornersAndTeeth(int r, List<Side> sides, int lint) {
        record Slope(LineSegment line, double height) {}
        List<Slope> flanks = new ArrayList<>();
        int n = sides.size();
        double[] turns = new double[n];
        Arrays.setAll(turns, i -> turn(sides.get((i + n - 1) % n), sides.get(i)));
        double perLength = samples(r) / boundary.rings.get(r).perimeter();
        for (int i = 0; i < n; i++) {
            LineSegment line = sides.get(i).line;
            float mitre = (float) Math.min(MOST_MITRE, 1 / StrictMath.cos(turns[i] / 2));
            for (int k = -1; k <= 1; k++) {
                int place = place(r, (int) Math.round(line.p0.z) + k);
                mitres[place] = Math.max(mitres[place], mitre);
            }
            if (turns[i] * turns[(i + 1) % n] < 0) {
                double bend = Math.min(bend(turns, i, -1), bend(turns, i + 1, 1));
                double height = line.getLength() * StrictMath.sin(bend / 2);
                if (bend >= BEND
                        && height > FLUFF * grain
                        && SHARE_OF_TOOTH * height < SHARE_OF_DIAMETER * boundary.diameter()) {
                    flanks.add(new Slope(line, height));
                }
            }
        }
        double fluff = grain > 0 && flanks.size() - lint < REPEATED ? LONE_FLUFF * boundary.diameter() : 0;
        for (Slope flank : flanks) {
            if (flank.height > fluff) {
                double reach = flank.height * perLength;
                limit(r, flank.line.p0.z - reach, flank.line.p1.z + reach, SHARE_OF_TOOTH * flank.height);
            }
        }
        return fluff;
    }

    private static double turn(Side from, Side to) {
        return StrictMath.atan2(
                from.normalX * to.normalY - from.normalY * to.normalX,
                from.normalX * to.normalX + from.normalY * to.normalY);
    }

    /** How far the polygon goes on turning one way from a vertex, up to half a turn. */
    private static double bend(double[] turns, int from, int direction) {
        double sum = 0;
        for (int k = 0; k < turns.length && Math.abs(sum) < Math.PI; k++) {
            double turn = turns[Math.floorMod(from + k * direction, turns.length)];
            if (turn * sum < 0) {
                break;
            }
            sum += turn;
        }
        return Math.min(Math.PI, Math.abs(sum));
    }

    /** Measures along the side's normal, both ways, from each of its samples to the nearest side that faces it. */
    private void walls(Side side, STRtree tree) {
        Envelope near = new Envelope(side.line.p0, side.line.p1);
        // A thicker wall than this allows more than the place has already.
        double thickest = SHARE_OF_DIAMETER / SHARE_OF_WALL * boundary.diameter();
        near.expandBy(side.ring == 0 ? thickest : Math.min(thickest, boundary.ringWidth[side.ring]));
        for (Object found : tree.query(near)) {
            Side other = (Side) found;
            double facing = side.faces(other);
            for (int k = (int) Math.ceil(side.line.p0.z); facing < FACING && k <= side.line.p1.z; k++) {
                int place = place(side.ring, k);
                double x = boundary.x[place];
                double y = boundary.y[place];
                double wall = ((other.line.p0.x - x) * other.normalX + (other.line.p0.y - y) * other.normalY) / facing;
                double along =
                        other.line.projectionFactor(new Coordinate(x + wall * side.normalX, y + wall * side.normalY));
                if (along >= 0 && along <= 1 && Math.abs(wall) > FLUFF * grain) {
                    limit(side.ring, k, k, SHARE_OF_WALL * Math.abs(wall));
                }
            }
        }
    }

    private void limit(int r, double from, double to, double length) {
        float allowed = (float) Math.max(length, LEAST_SHARE * boundary.diameter());
        for (int k = (int) Math.floor(from); k <= Math.ceil(to); k++) {
            lengths[place(r, k)] = Math.min(lengths[place(r, k)], allowed);
        }
    }

    private int samples(int r) {
        return boundary.ringStart[r + 1] - boundary.ringStart[r];
    }

    private int place(int r, int k) {
        return Places.round(boundary, r, k);
    }
}
