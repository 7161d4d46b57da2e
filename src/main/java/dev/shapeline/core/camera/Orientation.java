package dev.shapeline.core.camera;

import java.util.Set;

/**
 * Exif's eight ways to show a sensor's pixels, from 1 for as they are stored. A camera that looks down changes its mind about
 * which way is up, so a calibration keeps one of them, and its photos are all read that way.
 */
public final class Orientation {
    /** Of a calibration that saw no photo, or whose file is of version 1. */
    public static final int UNKNOWN = 0;

    public static final int AS_STORED = 1;
    public static final int LAST = 8;

    private static final Set<Integer> MIRRORED = Set.of(2, 4, 5, 7);

    private Orientation() {}

    /** No way of holding a camera mirrors its photos. Where only one of two is mirrored, a part's true hand is not known. */
    public static boolean sameHand(int one, int other) {
        return MIRRORED.contains(one) == MIRRORED.contains(other);
    }

    /** Why pixels of one orientation cannot go through a calibration of another. */
    public static String conflict(int photo, int calibration) {
        return "the photo was read in Exif orientation " + photo
                + (calibration == UNKNOWN
                        ? ", and the camera does not say which one it was calibrated in: give that to 'camera add' or 'calibrate' as --orientation"
                        : ", and the camera was calibrated in orientation " + calibration
                                + ": trace it with that camera as it is now, and mirror it only if the calibration's photos were mirrored");
    }
}
