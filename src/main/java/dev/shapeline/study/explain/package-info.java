/** Pictures of what the descriptor sees. */
package dev.shapeline.study.explain;
