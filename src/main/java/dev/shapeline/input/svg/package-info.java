/** SVG drawings. */
package dev.shapeline.input.svg;
