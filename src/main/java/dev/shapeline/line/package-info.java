/** The running service. */
package dev.shapeline.line;
