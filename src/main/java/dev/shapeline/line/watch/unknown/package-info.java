/** Groups of alike parts that were turned away, and the teaching of one. */
package dev.shapeline.line.watch.unknown;
