/** Work beside the line, before a change. */
package dev.shapeline.study;
