/** The settings of one line, and the limits that follow from them. */
package dev.shapeline.line.settings;
