/** Follows the parts under a free-running camera from frame to frame, and decides each one once. */
package dev.shapeline.core.part.follow;
