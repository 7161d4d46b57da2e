/** Tables for a terminal. */
package dev.shapeline.render.text;
