package dev.shapeline.line.sorting;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.Snapshot;
import java.util.Map;

/**
 * One revision of the gallery, ready to match against. Immutable.
 *
 * @param entries the snapshot's entries by id
 */
public record IndexedGallery(long revision, Snapshot snapshot, Map<String, Specimen> entries) {}
