package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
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

    private static RigidEntry entry(Shape shape, boolean anySize) {
        Shape bare = shape.withTeaching(Teaching.NONE.withAnySize(anySize))
                .withMmPerUnit(anySize ? null : shape.mmPerUnit());
        Silhouette silhouette = Silhouette.of(bare);
        return new RigidEntry(DESCRIPTOR.describe(bare, silhouette, () -> new Boundary(silhouette)));
    }
}
