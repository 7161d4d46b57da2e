/** What the parts of the watch share: the record of one part, the stored format, and look-ups in the line's topics. */
package dev.shapeline.line.watch.store;
