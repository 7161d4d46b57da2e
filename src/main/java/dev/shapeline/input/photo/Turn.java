package dev.shapeline.input.photo;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.Orientation;
import dev.shapeline.core.camera.PhotoSettings;
import java.util.List;
import java.util.Objects;

/**
 * The way up that a photo is read.
 *
 * @param orientation in Exif's numbers
 */
public record Turn(int orientation, Reason reason) {
    public enum Reason {
        /** A camera or a flag says so, or nothing speaks of turning. */
        SETTLED,
        /** The photo's own word, which only a camera of that orientation accepts. */
        OWN,
        /** The photo says that it is upright, as many programs write by habit. */
        HABIT
    }

    static Turn of(Metadata file, PhotoSettings settings) {
        Integer stated = file.orientation();
        int own = Objects.requireNonNullElse(stated, Orientation.AS_STORED);
        Integer wanted = settings.knownOrientation();
        if (wanted != null) {
            return Orientation.sameHand(own, wanted) ? new Turn(wanted, Reason.SETTLED) : new Turn(own, Reason.OWN);
        }
        if (stated == null) {
            return new Turn(own, Reason.SETTLED);
        }
        return new Turn(own, own != Orientation.AS_STORED || file.namesMaker() ? Reason.OWN : Reason.HABIT);
    }

    boolean swapsSides() {
        return orientation >= 5;
    }

    /** May change the plane that it is given. */
    GrayF32 apply(GrayF32 stored) {
        GrayF32 image = swapsSides() ? ImageMiscOps.transpose(stored, null) : stored;
        if (List.of(2, 3, 6, 7).contains(orientation)) {
            ImageMiscOps.flipHorizontal(image);
        }
        if (List.of(3, 4, 7, 8).contains(orientation)) {
            ImageMiscOps.flipVertical(image);
        }
        return image;
    }
}
