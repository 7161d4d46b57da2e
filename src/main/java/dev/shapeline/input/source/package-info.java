/** What every reader of files shares. */
package dev.shapeline.input.source;
