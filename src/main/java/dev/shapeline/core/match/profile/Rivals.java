package dev.shapeline.core.match.profile;

import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import java.util.function.BooleanSupplier;

/** The one rule for when another fit puts a part's bin in doubt, for a single part and for a member of a heap alike. */
public final class Rivals {
    private Rivals() {}

    /**
     * Whether another entry, lying one way up, contests the first fit. Where both hands of a part are taught, or the part is
     * its own mirror image, each fits mirrored too, and the plain fit stands.
     *
     * @param aboutAsNear whether it fits about as well
     * @param otherHand whether it is only the first one's mirror image
     */
    public static boolean contests(
            Inspection first,
            Template other,
            boolean mirrored,
            BooleanSupplier aboutAsNear,
            BooleanSupplier otherHand) {
        return !first.hasBinOf(other, mirrored)
                && aboutAsNear.getAsBoolean()
                && !(mirrored && !first.mirrored() && otherHand.getAsBoolean());
    }
}
