/** One decision for each physical part, from its sightings. It is pure logic, which `match` and the topology both call. */
package dev.shapeline.core.part;
