/** What every link shares: contours as they arrive, and outcomes with the rule for whether a gate may act on them. */
package dev.shapeline.line.plant.gate;
