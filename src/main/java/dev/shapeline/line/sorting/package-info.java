/** The sorting topology and its life cycle. */
package dev.shapeline.line.sorting;
