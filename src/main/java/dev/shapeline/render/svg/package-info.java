/** Pictures and plots. */
package dev.shapeline.render.svg;
