/** Tangent-vector LDA and SRDA (Villegas and Paredes 2013). */
package dev.shapeline.core.descriptor.learn;
