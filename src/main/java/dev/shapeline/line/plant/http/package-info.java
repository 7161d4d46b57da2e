/** Parts in by POST, with their answers as the reply. */
package dev.shapeline.line.plant.http;
