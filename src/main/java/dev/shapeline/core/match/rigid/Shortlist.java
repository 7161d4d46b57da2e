package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders a gallery by the kernel PCA descriptor and by what that is blind to: size, holes and fine teeth. The list has
 * no fixed length; a {@link EntrySearch} reads on for as long as the next entry could matter. Immutable.
 */
final class Shortlist {
    /** A size that is 1% off moves a ray of the signature by about this many hundredths. */
    static final double SIZE_WEIGHT = 1.4;

    private static final int EIGENVALUES = 6;

    /** Scales the log spectrum so that noise moves it about as far as it does the signature's bands. */
    private static final double SPECTRUM_WEIGHT = 0.05;

    private static final int FROM_MODEL = 8;

    private final List<RigidEntry> entries;
    private final KdTree tree;
    private final @Nullable Model model;
    private final KdTree learned;

    Shortlist(List<RigidEntry> entries, @Nullable Model model) {
        this.entries = entries;
        this.model = model;
        tree = new KdTree(entries.stream().map(entry -> entry.features).toArray(float[][]::new));
        learned = new KdTree(
                model == null
                        ? new float[0][]
                        : entries.stream()
                                .map(entry -> projected(model, entry.specimen))
                                .toArray(float[][]::new));
    }

    static float[] features(Specimen specimen, PolarSignature signature, double size) {
        float[] features = new float[1 + EIGENVALUES + PolarSignature.BANDS];
        features[0] = (float) (SIZE_WEIGHT * StrictMath.log(size));
        double[] spectrum = Descriptor.logForm(specimen.spectrum());
        for (int k = 1; k <= EIGENVALUES && k < spectrum.length; k++) {
            features[k] = (float) (SPECTRUM_WEIGHT * spectrum[k]);
        }
        signature.bands(features, 1 + EIGENVALUES);
        return features;
    }

    RigidEntry entry(int index) {
        return entries.get(index);
    }

    /** The entries' indices, nearest first. Pass a size of NaN to leave size out. */
    KdTree.Order nearest(Workpiece query, double size) {
        return tree.nearest(features(query.specimen, query.signature, size));
    }

    /** The entries that a learned model puts nearest; none without a model. */
    List<RigidEntry> suggested(Workpiece query) {
        List<RigidEntry> nearest = new ArrayList<>();
        if (model != null) {
            KdTree.Order order = learned.nearest(projected(model, query.specimen));
            while (nearest.size() < FROM_MODEL && order.hasNext()) {
                nearest.add(entries.get(order.next()));
            }
        }
        return nearest;
    }

    private static float[] projected(Model model, Specimen specimen) {
        double[] values = model.project(specimen.spectrum());
        float[] point = new float[values.length];
        for (int d = 0; d < point.length; d++) {
            point[d] = (float) values[d];
        }
        return point;
    }
}
