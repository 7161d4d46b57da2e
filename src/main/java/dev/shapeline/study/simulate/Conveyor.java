package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An endless belt of parts under a {@link SimulatedCamera}, the same for the same seed. Use it from one thread at a time. */
public final class Conveyor {
    /** What a part really is. */
    public enum Kind {
        /** As drawn: 73% of the belt. */
        GOOD,
        /** As drawn, of a handed part that lies on its back: 10%. */
        FLIPPED,
        /** With a chip or a burr of at least three times the tolerance: 8%. */
        FLAWED,
        /** Never taught: 6%. */
        STRANGE,
        /** Two or three good parts in one outline: 3%. */
        TOUCHING
    }

    /**
     * A part and the truth about it.
     *
     * @param shape what the camera sends, which has no label
     * @param label of the drawing that it was made from; null for a strange part and for a heap
     * @param pose the map from that drawing to the camera's pixels
     */
    public record Part(Shape shape, Kind kind, @Nullable String label, Similarity pose) {
        /** The label of the bin that it belongs in, or null when it should be turned away. */
        public @Nullable String bin() {
            return kind == Kind.FLAWED ? null : label;
        }

        /** The shape with its {@link #bin} as its label, for {@code evaluate}. */
        public Shape labelled() {
            return shape.withLabel(bin() == null ? "reject" : bin());
        }
    }

    /** How far touching parts overlap, in mm: enough for the camera to see one outline. */
    private static final double TOUCHING_DEPTH = 0.4;

    private final List<Shape> gallery;
    private final List<Shape> handed;
    private final SplittableRandom random;
    private final SimulatedCamera camera;
    private long count;

    /** A belt of {@link Catalogue#hardware}. */
    public Conveyor(long seed) {
        this(seed, Catalogue.hardware(), Catalogue.handed());
    }

    /** A belt of drawings in mm that all differ from their mirror images, as those of {@link Catalogue#parts} do. */
    public Conveyor(long seed, List<Shape> drawings) {
        this(seed, drawings, drawings);
    }

    private Conveyor(long seed, List<Shape> gallery, List<Shape> handed) {
        this.gallery = List.copyOf(gallery);
        this.handed = List.copyOf(handed);
        this.random = new SplittableRandom(seed).split();
        this.camera = new SimulatedCamera(random.nextLong());
    }

    /** The drawings to teach. */
    public List<Shape> gallery() {
        return gallery;
    }

    public Part next() {
        int roll = random.nextInt(100);
        return next(
                roll >= 73 && roll < 76
                        ? Kind.TOUCHING
                        : roll < 76 ? Kind.GOOD : roll < 86 ? Kind.FLIPPED : roll < 94 ? Kind.FLAWED : Kind.STRANGE);
    }

    public Part next(Kind kind) {
        Shape drawing = drawing(kind, gallery, handed, random);
        Similarity pose = camera.pose(drawing, kind == Kind.FLIPPED);
        String id = String.format(Locale.ROOT, "belt-%06d", ++count);
        return new Part(camera.shoot(drawing, pose).withId(id).withLabel(null), kind, drawing.label(), pose);
    }

    static Shape drawing(Kind kind, List<Shape> gallery, List<Shape> handed, SplittableRandom random) {
        return switch (kind) {
            case GOOD -> anyOf(gallery, random);
            case FLIPPED -> anyOf(handed, random);
            case FLAWED -> Flaws.damage(anyOf(gallery, random), random);
            case STRANGE -> Catalogue.stamping("", random).withLabel(null);
            case TOUCHING ->
                SimulatedHeap.push(
                                Stream.generate(() -> anyOf(gallery, random))
                                        .limit(random.nextInt(2, 4))
                                        .toList(),
                                TOUCHING_DEPTH,
                                random)
                        .shape();
        };
    }

    private static Shape anyOf(List<Shape> drawings, SplittableRandom random) {
        return drawings.get(random.nextInt(drawings.size()));
    }
}
