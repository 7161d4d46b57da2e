package dev.shapeline.core.inspect;

/** One place on the part, in the entry's and in the query's original coordinates. */
public record Correspondence(double entryX, double entryY, double queryX, double queryY) {}
