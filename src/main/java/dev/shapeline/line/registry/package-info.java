/** The client of the schema registry. */
package dev.shapeline.line.registry;
