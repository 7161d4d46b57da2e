/** Explains an outline as several taught parts that touch or overlap. */
package dev.shapeline.core.match.heap;
