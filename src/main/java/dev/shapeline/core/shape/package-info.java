/** A shape as it is sent or taught, and as it is cleaned and sampled. */
package dev.shapeline.core.shape;
