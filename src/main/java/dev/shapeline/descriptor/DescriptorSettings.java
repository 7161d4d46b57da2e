package dev.shapeline.descriptor;

/**
 * What a descriptor is computed with. Descriptors of different settings cannot be compared.
 *
 * @param points samples round the outline
 * @param exponent p of the triangular kernel, in (0, 2)
 * @param dimensions eigenvalues kept
 */
public record DescriptorSettings(int points, double exponent, int dimensions) {}
