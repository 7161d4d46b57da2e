package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds out what kind of edge one ring of an entry has at a place, by growing a line and a circle from there. */
final class RingSurvey {
    /** Within this many grains of a fitted edge there is only that edge. */
    static final double OWN_GRAINS = 3;
    /** A line or a circle grows while all its points are within this many grains: a staircase, and a little noise. */
    private static final double SLACK_GRAINS = 1.2;
    /** Any ten pixels of a curve look straight, and any corner of that size round. */
    private static final double SHORTEST_PIXELS = 12;
    /** Under this turn, an error across an arc becomes one in its diameter that is 50 times as large. */
    private static final double SHORTEST_ARC = Math.toRadians(44);
    /** What is left out at each end of an arc, as a share of it: growth runs on a little along a tangent. */
    private static final double ARC_END = 0.1;
    /** A line is only a chord when a circle fits a stretch this many times as long. */
    private static final double CHORD_RATIO = 1.8;
    /** An edge "there" is judged over this share of the part's size to either side, or this many grains. */
    private static final double WINDOW_SHARE = 0.04;

    private static final double WINDOW_GRAINS = 8;
    /** Two edges that meet at less than this have a crossing that noise moves far. */
    private static final double FLATTEST_CORNER_DEG = 20;
    /** The cosine of the turn at a point of 80 degrees. */
    private static final double ACUTE = -0.17;
    /** A place is on a corner within this share of the part's size, or {@link #OWN_GRAINS}. */
    private static final double CORNER_SHARE = 0.003;
    /** A drawing's chords are of about one length. An edge this many times as long is a straight one beside the arc. */
    private static final double UNEVEN_CHORDS = 3;
    /** How many points a run can creep round a corner before it stops fitting. */
    private static final int CREEP = 4;

    private static final int REGROWTHS = 2;
    private static final int FEWEST_POINTS = 24;
    private static final int MOST_POINTS = 8192;

    /** Points {@code from} to {@code to}, counted on round the ring. */
    private record Run(int from, int to) {
        int size() {
            return to - from;
        }

        Run trimmed() {
            int end = Math.min(CREEP, size() / 4);
            return new Run(from + end, to - end);
        }
    }

    private final Edges entry;
    private final int ring;
    private final double grain;
    /** A drawing's vertices, or a traced ring at even steps. */
    private final Ring points;

    RingSurvey(Edges entry, int ring) {
        this.entry = entry;
        this.ring = ring;
        grain = entry.grain(ring);
        Ring given = entry.rings.get(ring);
        points = entry.noise == 0
                ? given
                : smoothed(given.resample(
                        (int) Math.max(FEWEST_POINTS, Math.min(MOST_POINTS, given.perimeter() / grain))));
    }

    /** The straight edge at a place, or null when it is curved there. */
    @Nullable
    StraightEdge straight(Point place) {
        Run run = line(place);
        List<Point> along = points(run);
        Line line = Line.fit(along);
        double start = line.along(along.get(0));
        double length = line.along(along.get(along.size() - 1)) - start;
        Run arc = arc(place);
        if (length < SHORTEST_PIXELS * entry.noise || (arc != null && length(arc) > CHORD_RATIO * length(run))) {
            return null;
        }
        Line centred = new Line(line.at(start + length / 2), line.dx(), line.dy());
        return new StraightEdge(entry, ring == 0 ? centred : centred.reversed(), length, grain);
    }

    /** The round edge at a place, or null when there is none, or too little of one. */
    @Nullable
    RoundEdge round(Point place) {
        RoundEdge whole = RoundEdge.whole(entry, ring, nearest(points, place));
        Run run = whole == null ? arc(place) : null;
        if (run == null) {
            return whole;
        }
        List<Point> along = points(run);
        Circle circle = Circle.fit(along);
        double turn = 0;
        for (int i = 1; i < along.size(); i++) {
            turn += Math.IEEEremainder(circle.bearing(along.get(i)) - circle.bearing(along.get(i - 1)), 2 * Math.PI);
        }
        return Math.abs(turn) < SHORTEST_ARC || length(run) < SHORTEST_PIXELS * entry.noise
                ? null
                : new RoundEdge(
                        entry,
                        ring,
                        circle,
                        (turn > 0) == (ring == 0),
                        circle.bearing(along.get(0)) + turn / 2,
                        Math.abs(turn) * (0.5 - ARC_END));
    }

    /** What a place on this ring stands for as the end of a distance. */
    Landmark landmark(Point place) {
        Rows rows = ring == 0 ? entry.rows() : null;
        Point on = nearest(points, place);
        Crest ofThread = rows == null ? null : rows.threadCrest(on).orElse(null);
        Landmark corner = ofThread == null
                ? corner(place, rows == null ? null : rows.crest(on).orElse(null))
                : ofThread;
        if (corner != null) {
            return corner;
        }
        double window = Math.max(WINDOW_SHARE * entry.size(), WINDOW_GRAINS * grain);
        StraightEdge straight = straight(place);
        if (straight != null) {
            return straight.near(place, window);
        }
        RoundEdge round = round(place);
        if (round != null) {
            return round.near(place, window);
        }
        double span = OWN_GRAINS * grain;
        Line chord = Line.through(walk(place, -2 * span), walk(place, 2 * span));
        Line tangent = new Line(nearest(points, place), chord.dx(), chord.dy());
        return EdgePoint.of(
                entry,
                Calipers.along(ring == 0 ? tangent : tangent.reversed(), 0, span, EdgePoint.RAYS),
                2 * span,
                grain,
                null);
    }

    /**
     * The crossing of two straight edges, which stays put however a lens rounds the tip. A tooth's flanks cross above its
     * crest, so that stands for itself, and so does a point that was drawn blunt.
     */
    private @Nullable Landmark corner(Point place, @Nullable Crest crest) {
        double near = Math.max(OWN_GRAINS * grain, CORNER_SHARE * entry.size());
        StraightEdge before = straight(walk(place, -2 * near));
        StraightEdge after = straight(walk(place, 2 * near));
        if (before == null
                || after == null
                || before.line.degreesTo(after.line) < FLATTEST_CORNER_DEG
                || before.line.crossing(after.line).distance(nearest(points, place)) > near) {
            return null;
        }
        if (crest != null
                && Math.min(before.line.degreesTo(crest.row()), after.line.degreesTo(crest.row()))
                        > FLATTEST_CORNER_DEG) {
            return crest;
        }
        Point crossing = before.line.crossing(after.line);
        boolean acute = before.line.dx() * after.line.dx() + before.line.dy() * after.line.dy() < ACUTE;
        if (entry.noise == 0 && acute && nearest(points, crossing).distance(crossing) > grain) {
            return null;
        }
        return part -> {
            Line one = before.find(part);
            Line other = after.find(part);
            return one == null || other == null || one.degreesTo(other) < FLATTEST_CORNER_DEG / 2
                    ? null
                    : one.crossing(other);
        };
    }

    private Run line(Point place) {
        int edge = nearestEdge(points, place);
        return grow(new Run(edge, edge + 1), along -> hugs(Line.fit(along), along));
    }

    /** The longest run on one circle. Any three points lie on one, so it grows from four, on either side of the place. */
    private @Nullable Run arc(Point place) {
        int edge = nearestEdge(points, place);
        List<Run> seeds = entry.noise > 0
                ? List.of(line(place))
                : List.of(new Run(edge - 1, edge + 2), new Run(edge, edge + 3), new Run(edge - 2, edge + 1));
        return seeds.stream()
                .filter(seed -> isArc(points(seed)))
                .map(seed -> grow(seed, this::isArc))
                .max(Comparator.comparingInt(Run::size))
                .orElse(null);
    }

    private boolean isArc(List<Point> along) {
        Circle circle = Circle.fit(along);
        double[] chords = IntStream.range(1, along.size())
                .mapToDouble(i -> along.get(i).distance(along.get(i - 1)))
                .sorted()
                .toArray();
        double longest = chords[chords.length - 1];
        return hugs(circle, along)
                && longest <= Calipers.WIDEST_CHORD * circle.radius()
                && longest <= UNEVEN_CHORDS * chords[chords.length / 2];
    }

    private boolean hugs(Curve curve, List<Point> along) {
        return along.stream().allMatch(point -> Math.abs(curve.offset(point)) <= SLACK_GRAINS * grain);
    }

    /**
     * The longest run round a seed. On a traced ring one end may creep round a corner and hold the other back, so each is
     * then grown again by itself, from a run without its ends.
     */
    private Run grow(Run seed, Predicate<List<Point>> fits) {
        Run run = stretch(seed, 1, 1, fits);
        for (int round = 0; round < REGROWTHS && entry.noise > 0; round++) {
            Run core = run.trimmed();
            Run both = new Run(stretch(core, 1, 0, fits).from, stretch(core, 0, 1, fits).to);
            run = both.size() > run.size() && both.size() < points.size() && fits.test(points(both.trimmed()))
                    ? both
                    : run;
        }
        return run;
    }

    /** Lengthens each end in turn, by a stride that doubles while it succeeds and halves when it fails. */
    private Run stretch(Run seed, int back, int forth, Predicate<List<Point>> fits) {
        Run run = seed;
        int[] strides = {back, forth};
        for (int end = 0; strides[0] + strides[1] > 0; end = 1 - end) {
            Run longer = end == 0 ? new Run(run.from - strides[0], run.to) : new Run(run.from, run.to + strides[1]);
            boolean grown = strides[end] > 0 && longer.size() < points.size() && fits.test(points(longer));
            run = grown ? longer : run;
            strides[end] = grown ? 2 * strides[end] : strides[end] / 2;
        }
        return run;
    }

    /** Each point averaged with its neighbours, so that one stray pixel does not end an edge. */
    private static Ring smoothed(Ring ring) {
        double[] xy = ring.toArray();
        double[] out = new double[xy.length];
        Arrays.setAll(out, i -> (xy[(i + xy.length - 2) % xy.length] + xy[i] + xy[(i + 2) % xy.length]) / 3);
        return Ring.of(out);
    }

    /** The point that lies a distance farther round the ring than a place, or before it. */
    private Point walk(Point place, double distance) {
        int step = distance > 0 ? 1 : -1;
        Point at = nearest(points, place);
        double left = Math.min(Math.abs(distance), points.perimeter() / 4);
        for (int i = nearestEdge(points, place) + Math.max(step, 0); ; i += step) {
            if (at.distance(point(i)) >= left) {
                return Line.through(at, point(i)).at(left);
            }
            left -= at.distance(point(i));
            at = point(i);
        }
    }

    private List<Point> points(Run run) {
        return IntStream.rangeClosed(run.from, run.to).mapToObj(this::point).toList();
    }

    private Point point(int i) {
        return points.point(Math.floorMod(i, points.size()));
    }

    private double length(Run run) {
        return IntStream.range(run.from, run.to)
                .mapToDouble(i -> point(i).distance(point(i + 1)))
                .sum();
    }

    /** The point of a ring that is nearest to a place. */
    static Point nearest(Ring ring, Point place) {
        return nearest(ring, nearestEdge(ring, place), place);
    }

    private static int nearestEdge(Ring ring, Point place) {
        return IntStream.range(0, ring.size())
                .boxed()
                .min(Comparator.comparingDouble(
                        edge -> nearest(ring, edge, place).distance(place)))
                .orElseThrow();
    }

    private static Point nearest(Ring ring, int edge, Point place) {
        Point to = ring.point((edge + 1) % ring.size());
        Line line = Line.through(ring.point(edge), to);
        return line.at(Math.max(0, Math.min(line.along(to), line.along(place))));
    }
}
