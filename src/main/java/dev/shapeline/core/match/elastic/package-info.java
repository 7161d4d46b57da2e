/** The organic profile: dynamic time warping round the outline. */
package dev.shapeline.core.match.elastic;
