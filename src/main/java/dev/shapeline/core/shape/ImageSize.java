package dev.shapeline.core.shape;

/** The size of the image that a shape was traced in. */
public record ImageSize(double width, double height) {}
