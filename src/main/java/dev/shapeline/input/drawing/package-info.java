/** Strokes joined into parts, for DXF and SVG. */
package dev.shapeline.input.drawing;
