package dev.shapeline.core.camera;

/**
 * A place and a direction in a calibration's own coordinates, such as a robot's.
 *
 * @param rotationDeg from their +x towards their +y, in [0, 360)
 */
public record World(double x, double y, double rotationDeg) {}
