/** What every link to the plant is, its meters, and the record of what parts were given. */
package dev.shapeline.line.plant.link;
