package dev.shapeline.core.inspect;

import dev.shapeline.core.shape.Unit;
import dev.shapeline.support.Numbers;
import dev.shapeline.support.Quantile;
import java.util.Arrays;

/**
 * The smallest flaw that an entry catches, on a part that is traced as well as the entry was. Lengths are in the units of its
 * tolerance, and leave out zones that are ignored.
 *
 * @param usual the limit that half of its boundary is held to
 * @param widest the limit where it is loosest: at a sharp corner, or where the samples vary
 * @param drawn whether the limits will grow by the noise of a camera, which a drawing cannot tell
 */
public record Sensitivity(double usual, double widest, Unit unit, boolean drawn) {
    /** Limits that are within this ratio are given as one. */
    private static final double SAME = 1.1;

    public static Sensitivity of(Template entry) {
        double[] limits = Arrays.stream(entry.limits()).filter(Double::isFinite).toArray();
        return new Sensitivity(
                limits.length == 0 ? Double.POSITIVE_INFINITY : Quantile.median(limits),
                Arrays.stream(limits).max().orElse(Double.POSITIVE_INFINITY),
                entry.specimen.unit(),
                entry.grain == 0 && !entry.statesTolerance());
    }

    /** To follow "catches". */
    public String text() {
        String suffix = unit.isInPixels() ? " px" : unit.suffix();
        if (Double.isInfinite(usual)) {
            return "no flaw, since its zones ignore all of it";
        }
        return "flaws over " + Numbers.brief(usual) + suffix
                + (widest <= SAME * usual
                        ? ""
                        : " on most of its edge, and over " + Numbers.brief(widest) + suffix + " anywhere")
                + (drawn ? ", plus up to " + Numbers.brief(Band.NOISE_PIXELS) + " pixels of the camera's noise" : "");
    }
}
