package dev.shapeline.input.photo;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** What one sample photo says of each way to trace it. For one thread. */
public final class Trial {
    /**
     * One way's trace of the photo.
     *
     * @param outlines of the parts that are whole, without specks
     * @param holes the number of large and compact holes in those
     * @param doubt 0 for a trace that runs along strong edges and leaves none out, and about 1 for one that is plainly wrong
     */
    public record Result(List<Ring> outlines, int holes, double doubt) {}

    /** Along a silhouette, either side varies by less than this share of the step between them. */
    private static final double EVEN = 0.25;

    /** A silhouette's edge makes at least this share of its step near the outline. A shadow's rim takes longer. */
    private static final double SHARP = 0.6;

    /** Of the largest part's area, as teaching has it. */
    private static final double SPECK = 0.1;

    /** A smaller hole may not reach the ground's brightness, through blur. In pixels. */
    private static final double CLEAR_HOLE = 150;

    /** A bore takes this share of its part, and is this near to a disc's area for its perimeter. */
    private static final double BORE = 0.02;

    private static final double ROUND = 0.7;

    /** Strong edges are those with this share of the slope that one edge pixel in ten exceeds. */
    private static final double STRONG = 0.5;

    /** The slope of the faintest edge that is looked at, in shares of white for each pixel. */
    private static final float FAINTEST = 0.012f;

    private static final double SIGMA = 2;

    /** A strong edge belongs to a part within so many pixels of it. So many such places are tested. */
    private static final int NEAR = 4;

    private static final int PLACES = 300;

    /** The weights of edges that a trace leaves out, of its pieces and of its fringes, beside that of a soft outline. Set by trial on four real sets. */
    private static final double LEFT_OUT = 3;

    private static final double PIECES = 0.5;
    private static final double FRINGES = 2;

    /** A fringe is what an outline loses of its length when it is followed in strides of so many pixels. */
    private static final double STRIDE = 6;

    private final Scene scene;

    Trial(Scene scene) {
        this.scene = scene;
    }

    /** Whether this photo alone shows that its ground is a lit field. */
    public boolean showsField() {
        LitField field = scene.field();
        return field != null && field.isEvident(scene.plain());
    }

    /** How far the part lies from the centre of what may be a lit field, in the field's widths. NaN where there is none. */
    public double offsetInField() {
        LitField field = scene.field();
        return field == null ? Double.NaN : field.offset();
    }

    public Trial onGround(boolean litField) {
        return litField ? new Trial(scene.onGround(true)) : this;
    }

    /** Whether its parts are even shapes with sharp edges on an even ground, as a backlight makes them. */
    public boolean isSilhouette() {
        List<Part> parts = whole(scene.parts(Tracing.PLAIN));
        return !parts.isEmpty() && parts.stream().allMatch(this::isSilhouette);
    }

    private boolean isSilhouette(Part part) {
        Step step = scene.step(part.outline(), Step.NEAR);
        return step.unevenness() < EVEN * step.size()
                && step.size()
                        > SHARP * scene.step(part.outline(), 3 * Step.NEAR).size()
                && part.holes().stream()
                        .filter(hole -> area(hole) > CLEAR_HOLE)
                        .allMatch(hole ->
                                Math.abs(scene.step(hole, Step.NEAR).within() - step.without()) < EVEN * step.size());
    }

    /** Each way that suits the photo. */
    public Map<Tracing.Way, Result> results() {
        Slopes slopes = scene.slopes(SIGMA);
        boolean[] edges = slopes.edges(FAINTEST);
        int[] crests = IntStream.range(0, edges.length).filter(i -> edges[i]).toArray();
        double[] sorted = Arrays.stream(crests).mapToDouble(slopes::at).sorted().toArray();
        double strong = STRONG * (sorted.length == 0 ? FAINTEST : sorted[sorted.length * 9 / 10]);
        int[] marks = Arrays.stream(crests).filter(i -> slopes.at(i) >= strong).toArray();
        List<Coordinate> places = new ArrayList<>();
        for (int k = 0; k < marks.length; k += Math.max(1, marks.length / PLACES)) {
            places.add(new Coordinate(marks[k] % slopes.width, Math.floorDiv(marks[k], slopes.width)));
        }
        Map<Tracing.Way, Result> results = new EnumMap<>(Tracing.Way.class);
        for (Tracing.Way way : Tracing.Way.values()) {
            if (scene.suits(way)) {
                results.put(way, result(parts(way), strong, places));
            }
        }
        return results;
    }

    /** A way that makes thousands of specks of the ground has found no part. */
    private List<Part> parts(Tracing.Way way) {
        try {
            return scene.parts(Tracing.by(way).withStep(Tracing.ANY_STEP));
        } catch (InputException specks) {
            return List.of();
        }
    }

    private Result result(List<Part> found, double strong, List<Coordinate> places) {
        List<Part> parts = whole(found);
        if (parts.isEmpty()) {
            return new Result(List.of(), 0, 1 + LEFT_OUT);
        }
        List<Ring> outlines = parts.stream().map(Part::outline).toList();
        Slopes slopes = scene.slopes(SIGMA);
        double soft = outlines.stream()
                .flatMapToDouble(ring -> IntStream.range(0, ring.size())
                        .mapToDouble(i -> 1 - Math.min(1, slopes.at(ring.x(i), ring.y(i)) / strong)))
                .average()
                .orElseThrow();
        List<Coordinate> left = new ArrayList<>(places);
        for (Ring ring : outlines) {
            Envelope box = Jts.box(ring);
            box.expandBy(NEAR);
            left.removeIf(at -> box.contains(at) && isNear(ring, at));
        }
        double length = outlines.stream().mapToDouble(Ring::perimeter).sum();
        double strides = outlines.stream()
                .mapToDouble(ring -> ring.resample(Math.max(8, (int) (ring.perimeter() / STRIDE)))
                        .perimeter())
                .sum();
        long bores = parts.stream()
                .flatMap(part -> part.holes().stream().filter(hole -> area(hole) > BORE * area(part.outline())))
                .filter(hole -> 4 * Math.PI * area(hole) > ROUND * hole.perimeter() * hole.perimeter())
                .count();
        return new Result(
                outlines,
                (int) bores,
                soft
                        + LEFT_OUT * left.size() / Math.max(1, places.size())
                        + PIECES * Math.log(found.size())
                        + FRINGES * (1 - strides / length));
    }

    private static boolean isNear(Ring ring, Coordinate at) {
        return ring.contains(at.x, at.y)
                || IntStream.range(0, ring.size())
                        .anyMatch(i -> Math.abs(ring.x(i) - at.x) <= NEAR && Math.abs(ring.y(i) - at.y) <= NEAR);
    }

    private List<Part> whole(List<Part> parts) {
        double largest =
                parts.stream().mapToDouble(part -> area(part.outline())).max().orElse(0);
        return parts.stream()
                .filter(part -> area(part.outline()) >= SPECK * largest)
                .filter(part -> IntStream.range(0, part.outline().size())
                        .noneMatch(i -> scene.photo.isOnFrame(
                                part.outline().x(i), part.outline().y(i))))
                .toList();
    }

    private static double area(Ring ring) {
        return Math.abs(ring.signedArea());
    }
}
