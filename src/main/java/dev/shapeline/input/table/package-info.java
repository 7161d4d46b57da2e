/** Columns of numbers, and well-known text. */
package dev.shapeline.input.table;
