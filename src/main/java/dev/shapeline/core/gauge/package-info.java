/** Diameters, distances and angles: found on an entry when it is taught, and measured on each part with calipers. */
package dev.shapeline.core.gauge;
