package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.shape.Boundary;

/**
 * What a search needs of a query or an entry before any fit. The arrays must only be read.
 */
final class RigidFeatures implements Index.Features {
    /** A size that is 1% off moves a ray of the signature by about this many hundredths. */
    static final double SIZE_WEIGHT = 1.4;

    /** Later eigenvalues add more noise than they tell, and slow the tree. */
    private static final int EIGENVALUES = 12;

    /** The shortlist's first stage: the log spectrum, with the size in place of its first value, which is always 0. */
    final float[] spectrum = new float[EIGENVALUES];

    /** Its second stage: size and the bands of the signature, whose distance is a lower bound of the signatures' gap. */
    final float[] bands = new float[1 + PolarSignature.BANDS];

    final PolarSignature signature;

    /** One unit of the boundary in mm, or NaN when the shape has no scale. */
    final double size;

    RigidFeatures(Specimen specimen, Boundary boundary) {
        signature = new PolarSignature(boundary, Similarity.IDENTITY);
        size = Template.sizeOf(specimen, boundary);
        double[] form = Descriptor.logForm(specimen.spectrum());
        for (int k = 1; k < Math.min(EIGENVALUES, form.length); k++) {
            spectrum[k] = (float) form[k];
        }
        spectrum[0] = (float) (specimen.settings().allBoundaries() ? specimen.logSize() : StrictMath.log(size));
        bands[0] = (float) (SIZE_WEIGHT * StrictMath.log(size));
        signature.bands(bands, 1);
    }
}
