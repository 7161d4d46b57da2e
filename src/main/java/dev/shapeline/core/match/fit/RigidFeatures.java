package dev.shapeline.core.match.fit;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Size;
import dev.shapeline.core.shape.Unit;

/**
 * What a search needs of a query or an entry before any fit. The arrays must only be read.
 */
public final class RigidFeatures implements Index.Features {
    /** A size that is 1% off moves a ray of the signature by about this many hundredths. */
    public static final double SIZE_WEIGHT = 1.4;

    /** Later eigenvalues add more noise than they tell, and slow the tree. */
    private static final int EIGENVALUES = 12;

    /** The shortlist's first stage: the log spectrum, with the size in place of its first value, which is always 0. */
    public final float[] spectrum = new float[EIGENVALUES];

    /** Its second stage: size and the bands of the signature, whose distance is a lower bound of the signatures' gap. */
    public final float[] bands = new float[1 + PolarSignature.BANDS];

    public final PolarSignature signature;

    public final Size size;

    /** {@code unit} is the specimen's as a query, or as an entry. */
    public RigidFeatures(Specimen specimen, Unit unit, Boundary boundary) {
        signature = new PolarSignature(boundary, Similarity.IDENTITY);
        size = Size.of(specimen.shape(), unit, boundary);
        double logSize = unit.hasLength() ? StrictMath.log(size.length()) : Double.NaN;
        double[] form = Descriptor.logForm(specimen.spectrum());
        for (int k = 1; k < Math.min(EIGENVALUES, form.length); k++) {
            spectrum[k] = (float) form[k];
        }
        spectrum[0] = (float) (specimen.settings().allBoundaries() && unit.hasLength() ? specimen.logSize() : logSize);
        bands[0] = (float) (SIZE_WEIGHT * logSize);
        signature.bands(bands, 1);
    }

    private RigidFeatures(RigidFeatures sized) {
        signature = sized.signature;
        size = sized.size;
        System.arraycopy(sized.spectrum, 0, spectrum, 0, spectrum.length);
        System.arraycopy(sized.bands, 0, bands, 0, bands.length);
        spectrum[0] = Float.NaN;
        bands[0] = Float.NaN;
    }

    /** The same with spectrum and bands that are near to those of every size. */
    public RigidFeatures withoutSize() {
        return new RigidFeatures(this);
    }

    /** How far apart the bands are. The sizes count where they can be compared. */
    public double bandsTo(RigidFeatures other) {
        float[] own = size.unit().isSameAs(other.size.unit()) ? bands : withoutSize().bands;
        return Math.sqrt(KdTree.squaredDistance(own, other.bands, 0));
    }
}
