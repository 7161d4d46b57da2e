/** What stands out on a boundary: its bends, bumps, rows of teeth and screw threads. Inspection and gauging both ask here. */
package dev.shapeline.core.feature;
