package dev.shapeline.api;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A silhouette that you have traced yourself, and an event of the contour topic. It is immutable.
 *
 * <pre>{@code
 * Outline part = Outline.of("part-81", new double[][] {{0, 0}, {700, 0}, {700, 60}, {100, 280}, {0, 280}})
 *         .withMmPerUnit(0.1)
 *         .withTrigger("81");
 * }</pre>
 *
 * <p>Give each a {@linkplain #withMmPerUnit scale}, a {@linkplain #withCalibration calibration} or its
 * {@linkplain #withImageSize image's size}. Where neither it nor the taught shape has a unit, it matches at any size.
 *
 * <p>One that cannot be a part, as with two points, is not refused: it is answered {@link Verdict#INVALID}.
 */
public final class Outline {
    final Contour contour;

    Outline(Contour contour) {
        this.contour = contour;
    }

    /**
     * {@return an outline without holes}
     *
     * @param id your name for it, which need not be unique
     * @param points pairs of x to the right and y down, from any start and in either direction
     */
    public static Outline of(String id, double[][] points) {
        return new Outline(Contour.of(Shape.of(requireNonNull(id), null, ring(points)), 0));
    }

    /**
     * {@return a copy with one more hole}
     *
     * @param points pairs of x and y
     */
    public Outline withHole(double[][] points) {
        List<Ring> holes =
                Stream.concat(shape().holes().stream(), Stream.of(ring(points))).toList();
        return with(shape().withRings(shape().outline(), holes));
    }

    /**
     * {@return a copy with a scale} Entries in mm need one, or a calibration.
     *
     * @param mm the length of one unit of the coordinates
     */
    public Outline withMmPerUnit(double mm) {
        return with(shape().withMmPerUnit(Inputs.positive("mmPerUnit", mm)));
    }

    /**
     * {@return a copy in the pixels of an image} A part that touches the image's edge is invalid.
     *
     * @param width of the image
     * @param height of the image
     */
    public Outline withImageSize(int width, int height) {
        return with(shape().withFrame(new ImageSize(width, height)));
    }

    /**
     * {@return a copy in pixels, which a calibration is to correct}
     *
     * @param name of the calibration, which is then also the camera's
     */
    public Outline withCalibration(String name) {
        return with(shape().withCamera(requireNonNull(name)));
    }

    /**
     * {@return a copy that names its camera} Stations and recipes go by that name.
     *
     * @param name of a camera without a calibration
     */
    public Outline withCamera(String name) {
        return with(shape().capture().withCamera(requireNonNull(name)));
    }

    /**
     * {@return a copy with a trigger} Its decision has it too, and so must the part's other views.
     *
     * @param trigger the PLC's name or number for the part
     */
    public Outline withTrigger(String trigger) {
        return with(shape().capture().withTrigger(requireNonNull(trigger)));
    }

    /**
     * {@return a copy with the time from which its deadline counts} Without one, that is when it is sent.
     *
     * @param time when the image was taken
     */
    public Outline withCapturedAt(Instant time) {
        return with(shape().capture().at(requireNonNull(time)));
    }

    /**
     * {@return a copy with a text that comes back in its answer} With {@code frameNumber} and no trigger, it is one
     * sighting of a part that the line follows from frame to frame.
     *
     * @param name of the attribute
     * @param value its text
     */
    public Outline withAttribute(String name, String value) {
        return with(Capture.of(Map.of(name, value)).or(shape().capture()));
    }

    /** {@return the sender's name for it} */
    public String id() {
        return shape().id();
    }

    /** {@return the outer boundary, as pairs of x and y} */
    public double[][] points() {
        return points(shape().outline());
    }

    /** {@return the inner boundaries} */
    public List<double[][]> holes() {
        return shape().holes().stream().map(Outline::points).toList();
    }

    /** {@return its scale, if it states one} */
    public Optional<Double> mmPerUnit() {
        return Optional.ofNullable(shape().mmPerUnit());
    }

    /** {@return when its image was taken, if it says} */
    public Optional<Instant> capturedAt() {
        return Optional.ofNullable(shape().capture().capturedAt());
    }

    /** {@return its attributes, with any trigger and camera} */
    public Map<String, String> attributes() {
        return Map.copyOf(shape().capture().attributes());
    }

    Shape shape() {
        return contour.shape();
    }

    /** Any wait for the broker must count against the deadline. */
    Contour sentAt(Instant now) {
        return (capturedAt().isPresent() ? this : withCapturedAt(now)).contour;
    }

    private Outline with(Capture capture) {
        return with(shape().withCapture(capture));
    }

    private Outline with(Shape shape) {
        return new Outline(new Contour(shape, contour.minGalleryRevision(), contour.defect()));
    }

    private static Ring ring(double[][] points) {
        if (Stream.of(points).anyMatch(point -> point.length != 2)) {
            throw new IllegalArgumentException("each point must be a pair of x and y");
        }
        return Ring.of(Stream.of(points).flatMapToDouble(Arrays::stream).toArray());
    }

    private static double[][] points(Ring ring) {
        return IntStream.range(0, ring.size())
                .mapToObj(i -> new double[] {ring.x(i), ring.y(i)})
                .toArray(double[][]::new);
    }

    @Override
    public String toString() {
        return id() + ": " + shape().outline().size() + " points, "
                + shape().holes().size() + " holes";
    }
}
