/** The nodes of the topology that make one result for each part that is seen more than once. */
package dev.shapeline.line.parts;
