/** What has been taught, and the fold of the log that says so. */
package dev.shapeline.core.gallery;
