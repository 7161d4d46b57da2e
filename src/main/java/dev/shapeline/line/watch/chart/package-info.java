/** Statistics, totals and alerts, from the parts in the order in which they passed. */
package dev.shapeline.line.watch.chart;
