/** Flags in, text out. */
package dev.shapeline.cli;
