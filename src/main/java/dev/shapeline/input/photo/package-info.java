/** Photos and masks. */
package dev.shapeline.input.photo;
