/** Files and folders as shapes, entries and labels. */
package dev.shapeline.input;
