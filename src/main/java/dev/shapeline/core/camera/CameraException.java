package dev.shapeline.core.camera;

import dev.shapeline.core.shape.UnusableShapeException;

/** A shape that is sound, but that a camera's calibration does not hold for. */
public final class CameraException extends UnusableShapeException {
    private static final long serialVersionUID = 1;

    CameraException(String reason) {
        super(reason);
    }
}
