package dev.shapeline.input.photo;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.Orientation;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Capture;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way up that a photo is read.
 *
 * @param orientation in Exif's numbers
 */
public record Turn(int orientation, Reason reason) {
    public enum Reason {
        /** Nothing speaks of turning it. */
        NONE,
        /** It says that it is upright, as many programs write by habit, and no camera says otherwise. */
        HABIT,
        /** A camera's orientation is applied in place of its own. */
        CAMERA,
        /** Its own word, as no camera has an orientation that it could be read in. */
        OWN
    }

    static Turn of(Metadata file, PhotoSettings settings) {
        return of(file.orientation(), file.namesMaker(), settings);
    }

    static Turn of(@Nullable Integer stated, boolean namesMaker, PhotoSettings settings) {
        int own = Objects.requireNonNullElse(stated, Orientation.AS_STORED);
        boolean senses = own != Orientation.AS_STORED || (stated != null && namesMaker);
        Integer wanted = settings.knownOrientation();
        if (wanted == null) {
            return new Turn(own, senses ? Reason.OWN : stated == null ? Reason.NONE : Reason.HABIT);
        }
        if (!Orientation.sameHand(own, wanted)) {
            return new Turn(own, Reason.OWN);
        }
        return new Turn(wanted, senses || wanted != own ? Reason.CAMERA : Reason.NONE);
    }

    /** What its parts must carry, since they may meet another calibration: after a camera is replaced, or in a replay. */
    Capture capture() {
        return reason == Reason.CAMERA || reason == Reason.OWN
                ? Capture.NONE.withOrientation(orientation)
                : Capture.NONE;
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
