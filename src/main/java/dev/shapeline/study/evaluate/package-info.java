/** Answers scored against the truth. */
package dev.shapeline.study.evaluate;
