/** The paper profile, and ranking by the descriptor alone. */
package dev.shapeline.core.match.spectral;
