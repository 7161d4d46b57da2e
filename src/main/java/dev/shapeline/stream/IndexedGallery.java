package dev.shapeline.stream;

import dev.shapeline.gallery.Specimen;
import dev.shapeline.match.Snapshot;
import java.util.Map;

/**
 * One revision of the gallery, ready to match against. Immutable.
 *
 * @param entries the snapshot's entries by id
 */
public record IndexedGallery(long revision, Snapshot snapshot, Map<String, Specimen> entries) {}
