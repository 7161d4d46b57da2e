package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says where the places of one sample lie on another. */
public final class SampleMap {
    /** Shapes that vary still share their places while the rms between them is within this share of the diameter. */
    private static final double LOOSELY_ALIKE = 0.05;

    private static final Descriptor DESCRIPTOR = new Descriptor(new DescriptorSettings(8, 1, 2));

    private SampleMap() {}

    /** From one's coordinates to the other's, at their true sizes or else at any. Null when they are too unlike to say. */
    public static @Nullable Similarity between(Shape from, Shape to) {
        if (from.outline().equals(to.outline()) && from.holes().equals(to.holes())) {
            return Similarity.IDENTITY;
        }
        for (boolean anySize : List.of(false, true)) {
            Inspection laid = LabelSamples.lay(entry(to, anySize), entry(from, anySize));
            if (LabelSamples.sameForm(laid)
                    || laid.recognisable()
                    || (laid.holesAgree() && laid.rms < LOOSELY_ALIKE * laid.query.boundary.diameter())) {
                return laid.map();
            }
        }
        return null;
    }

    /** The largest gap between an outline and another, and its own diameter, in its units. */
    public record Gap(double size, double diameter) {
        public double share() {
            return size / diameter;
        }
    }

    /** From each usable outline to the nearest of the others, at any size. None for an outline that is alone. */
    public static List<Gap> gapsToNearest(List<Ring> outlines) {
        List<RigidEntry> entries = new ArrayList<>();
        for (Ring outline : outlines) {
            try {
                entries.add(entry(Shape.of("", null, outline).withGrid(new PixelGrid(1, 0)), true));
            } catch (UnusableShapeException e) {
                // It agrees with nothing, and so has no gap.
            }
        }
        Gap[] nearest = new Gap[entries.size() < 2 ? 0 : entries.size()];
        for (int i = 1; i < nearest.length; i++) {
            for (int k = 0; k < i; k++) {
                Inspection laid = LabelSamples.lay(entries.get(i), entries.get(k));
                double unit = laid.query.boundary.radius();
                Gap gap = new Gap(laid.max * unit, laid.query.boundary.diameter() * unit);
                for (int end : new int[] {i, k}) {
                    nearest[end] = nearest[end] == null || gap.share() < nearest[end].share() ? gap : nearest[end];
                }
            }
        }
        return List.of(nearest);
    }

    private static RigidEntry entry(Shape shape, boolean anySize) {
        Shape bare = shape.withTeaching(Teaching.NONE.withAnySize(anySize))
                .withMmPerUnit(anySize ? null : shape.mmPerUnit());
        Silhouette silhouette = Silhouette.of(bare);
        return new RigidEntry(DESCRIPTOR.describe(bare, silhouette, () -> new Boundary(silhouette)));
    }
}
