/** Calibrations: from a camera's pixels, through its lens and tilt, to the belt and a robot's coordinates. */
package dev.shapeline.core.camera;
