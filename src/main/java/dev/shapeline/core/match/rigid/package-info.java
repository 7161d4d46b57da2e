/** The parts profile, and the check of a gallery by it. */
package dev.shapeline.core.match.rigid;
