package dev.shapeline.input.photo;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.PointBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ddogleg.struct.DogArray_I32;

/**
 * Opens the cracks that smoothing, or closing the gaps in an edge, has shut. A crack is a thin line of the ground's colour that
 * runs from the outline into the part. A glint seldom starts at the outline, and is seldom of just that colour.
 */
final class Cracks {
    private static final int DIRECTIONS = 24;
    private static final double[] COS = angles().map(StrictMath::cos).toArray();
    private static final double[] SIN = angles().map(StrictMath::sin).toArray();

    /** A crack is followed in strides of so many pixels, over which grain evens out. Two make a crack, and ten a plain flaw. */
    private static final int STRIDE = 4;

    private static final int LEAST_STRIDES = 2;
    private static final int MOST_STRIDES = 10;

    /** It leaves the outline within 60 degrees of straight in, and turns by up to so many directions at each stride. */
    private static final double INWARDS = 0.5;

    private static final int MOST_TURN = 2;

    /** Its walls are looked for so many pixels to either side. The outline's direction is taken over as many vertices. */
    private static final int WALLS = 3;

    /** From the part's colour at 0 to the ground's at 1. In a sharp photo, a crack of one pixel reaches the lower bound. */
    private static final double LEAST = 0.4;

    private static final double MOST = 1.2;
    private static final double ABOVE_WALLS = 0.35;

    /** Mouths within so many vertices are one crack's. */
    private static final int SAME_MOUTH = 12;

    /** Of the slit that stands for a crack, in pixels. */
    private static final double HALF_WIDTH = 0.4;

    private record Stride(double x, double y, int direction) {
        double xAt(double along, double aside) {
            return x + along * COS[direction] - aside * SIN[direction];
        }

        double yAt(double along, double aside) {
            return y + along * SIN[direction] + aside * COS[direction];
        }

        Stride next(int turn) {
            return new Stride(xAt(STRIDE, 0), yAt(STRIDE, 0), Math.floorMod(direction + turn, DIRECTIONS));
        }
    }

    /** {@code mouth}: the outline's vertex. {@code clarity}: the sum of its strides' depths. */
    private record Crack(int mouth, List<Stride> strides, double clarity) {}

    private final Part part;
    private final Ring outline;
    private final Photo photo;
    private final double hand;
    private final Colours.Scale scale;

    private Cracks(Part part, Colours colours) {
        this.part = part;
        outline = part.outline();
        photo = colours.photo();
        hand = Math.signum(outline.signedArea());
        DogArray_I32 inside = new DogArray_I32();
        DogArray_I32 outside = new DogArray_I32();
        for (int i = 0; i < outline.size(); i += STRIDE) {
            inside.add(pixel(straightIn(i), WALLS, 0));
            outside.add(pixel(straightIn(i), -WALLS, 0));
        }
        scale = colours.scale(inside, outside);
    }

    /** The part with a slit for each of its cracks. */
    static Part opened(Part part, Colours colours) {
        Cracks cracks = new Cracks(part, colours);
        List<Crack> found = cracks.clearest();
        return found.isEmpty() ? part : new Part(cracks.slit(found), part.holes());
    }

    private static DoubleStream angles() {
        return IntStream.range(0, DIRECTIONS).mapToDouble(k -> 2 * Math.PI * k / DIRECTIONS);
    }

    private Stride straightIn(int vertex) {
        int before = Math.floorMod(vertex - WALLS, outline.size());
        int after = (vertex + WALLS) % outline.size();
        double angle = StrictMath.atan2(
                hand * (outline.x(after) - outline.x(before)), hand * (outline.y(before) - outline.y(after)));
        return new Stride(
                outline.x(vertex),
                outline.y(vertex),
                Math.floorMod(Math.round(angle / (2 * Math.PI) * DIRECTIONS), DIRECTIONS));
    }

    private List<Crack> clearest() {
        List<Crack> all = new ArrayList<>();
        for (int i = 0; i < outline.size(); i++) {
            Stride in = straightIn(i);
            for (int turn = 0; turn < DIRECTIONS && !photo.isOnFrame(in.x, in.y); turn++) {
                Stride first = new Stride(in.x, in.y, (in.direction + turn) % DIRECTIONS);
                if (COS[turn] >= INWARDS && scale.likeGround(pixel(first, 2, 0)) >= LEAST / 2) {
                    all.add(follow(i, first));
                }
            }
        }
        all.removeIf(crack -> crack.strides.size() < LEAST_STRIDES);
        all.sort(Comparator.comparingDouble(crack -> -crack.clarity));
        List<Crack> kept = new ArrayList<>();
        for (Crack crack : all) {
            if (kept.stream()
                    .allMatch(other ->
                            Math.abs(Math.IEEEremainder(other.mouth - crack.mouth, outline.size())) > SAME_MOUTH)) {
                kept.add(crack);
            }
        }
        return kept;
    }

    private Crack follow(int mouth, Stride first) {
        List<Stride> strides = new ArrayList<>();
        double clarity = 0;
        Stride stride = first;
        while (strides.size() < MOST_STRIDES && depth(stride) >= ABOVE_WALLS && isInMaterial(stride)) {
            strides.add(stride);
            clarity += depth(stride);
            stride = IntStream.rangeClosed(-MOST_TURN, MOST_TURN)
                    .mapToObj(stride::next)
                    .max(Comparator.comparingDouble(this::depth))
                    .orElseThrow();
        }
        return new Crack(mouth, strides, clarity);
    }

    /** How much more like the ground a stride is than both of its walls, or 0 if it is not of the ground's colour. */
    private double depth(Stride stride) {
        double middle = likeGround(stride, 0);
        return middle < LEAST || middle > MOST
                ? 0
                : middle - Math.max(likeGround(stride, -WALLS), likeGround(stride, WALLS));
    }

    private double likeGround(Stride stride, double aside) {
        double sum = 0;
        for (int along = 1; along <= STRIDE; along++) {
            sum += scale.likeGround(pixel(stride, along, aside));
        }
        return sum / STRIDE;
    }

    /** A slot that is traced already is no crack. */
    private boolean isInMaterial(Stride stride) {
        return DoubleStream.of(STRIDE / 2.0, STRIDE).allMatch(along -> {
            double x = stride.xAt(along, 0);
            double y = stride.yAt(along, 0);
            return outline.contains(x, y) && part.holes().stream().noneMatch(hole -> hole.contains(x, y));
        });
    }

    private Ring slit(List<Crack> cracks) {
        Crack[] at = new Crack[outline.size()];
        cracks.forEach(crack -> at[crack.mouth] = crack);
        PointBuffer points = new PointBuffer(outline.size());
        for (int i = 0; i < at.length; i++) {
            if (at[i] == null) {
                points.add(outline.x(i), outline.y(i));
                continue;
            }
            List<Stride> strides = at[i].strides;
            for (int k = -strides.size(); k < strides.size(); k++) {
                // In along one wall, and out along the other.
                Stride stride = strides.get(k < 0 ? k + strides.size() : strides.size() - 1 - k);
                double aside = (k < 0 ? hand : -hand) * HALF_WIDTH;
                points.add(
                        LevelLines.rounded(stride.xAt(STRIDE, aside)), LevelLines.rounded(stride.yAt(STRIDE, aside)));
            }
        }
        return points.take();
    }

    private int pixel(Stride stride, double along, double aside) {
        int width = photo.greys().width;
        int x = (int) Math.max(0, Math.min(width - 1, stride.xAt(along, aside) + 0.5));
        int y = (int) Math.max(0, Math.min(photo.greys().height - 1, stride.yAt(along, aside) + 0.5));
        return y * width + x;
    }
}
