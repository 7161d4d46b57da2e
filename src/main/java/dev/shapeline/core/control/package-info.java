/** Statistical process control: summaries, capability and control charts, as immutable values. */
package dev.shapeline.core.control;
