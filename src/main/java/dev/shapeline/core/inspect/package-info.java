/** The one measure of a posed entry against a query: deviation, tolerance, dust, symmetry and the flip rule. */
package dev.shapeline.core.inspect;
