/** A shift's counts, capability and control charts, from the line's answers. */
package dev.shapeline.study.report;
