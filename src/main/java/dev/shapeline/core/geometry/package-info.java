/** Rings, similarities and the nearest-edge index. */
package dev.shapeline.core.geometry;
