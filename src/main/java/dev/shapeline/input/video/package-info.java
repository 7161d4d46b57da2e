/** Videos and live cameras, as the contours of their frames. */
package dev.shapeline.input.video;
