/** What the search for one rigid part and that for a heap share: entries made ready, stretches of outline, and the fit. */
package dev.shapeline.core.match.fit;
