/** Sends the files that a camera drops into a folder, each once. */
package dev.shapeline.line.plant.folder;
