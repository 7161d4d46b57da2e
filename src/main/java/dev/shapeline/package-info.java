/** Sorts parts by silhouette. CONTRIBUTING.md is the map. */
package dev.shapeline;
