package dev.shapeline.core.inspect;

/**
 * The distance between the query and the posed entry, over outline and holes in both directions, in the units of the
 * entry's tolerance. {@code x, y} is the worst place, in query coordinates.
 */
public record Deviation(double max, double rms, double x, double y) {}
