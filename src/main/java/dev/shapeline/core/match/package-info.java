/** The pipeline from contour to answer, and its settings. */
package dev.shapeline.core.match;
