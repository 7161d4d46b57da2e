/** DXF drawings. */
package dev.shapeline.input.dxf;
