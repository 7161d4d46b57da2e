/** Sorts parts by silhouette. docs/architecture.md is the map. */
package dev.shapeline;
