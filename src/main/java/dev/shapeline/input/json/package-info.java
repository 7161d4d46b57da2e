/** Shape records, OpenCV contours and annotations. */
package dev.shapeline.input.json;
