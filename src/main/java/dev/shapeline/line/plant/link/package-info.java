/** What every link to the plant is, and its meters. */
package dev.shapeline.line.plant.link;
