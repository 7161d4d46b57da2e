/** Kernel PCA spectra, polar signatures, and models that project spectra. */
package dev.shapeline.core.descriptor;
