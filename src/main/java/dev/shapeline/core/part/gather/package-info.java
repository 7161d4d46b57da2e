/** Gathers sightings into parts, by a station or by following. The topology, `match` and `replay` all do it with this. */
package dev.shapeline.core.part.gather;
