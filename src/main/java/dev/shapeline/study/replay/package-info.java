/** Stored contours decided again. */
package dev.shapeline.study.replay;
