/** Answers as JSON. */
package dev.shapeline.render.json;
