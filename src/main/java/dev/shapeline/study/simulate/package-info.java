/** Generated parts under a simulated camera. */
package dev.shapeline.study.simulate;
