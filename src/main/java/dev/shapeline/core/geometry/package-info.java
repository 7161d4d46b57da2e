/** Rings, similarities, cleaning, resolution and the nearest-edge index. */
package dev.shapeline.core.geometry;
