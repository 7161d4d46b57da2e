/** Plumbing that knows nothing of shapes. */
package dev.shapeline.support;
