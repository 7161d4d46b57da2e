/** The sorting topology and its store. */
package dev.shapeline.line.sorting;
