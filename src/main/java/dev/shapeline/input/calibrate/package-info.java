/** Finds a camera's calibration, from a round part, a chessboard, robot points or OpenCV's figures. */
package dev.shapeline.input.calibrate;
