package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;

/** A part's edges, laid on the entry. Every feature is found and measured in the entry's coordinates. */
record PosedEdges(Edges edges, Similarity toEntry) {
    /** The entry on itself. */
    static PosedEdges of(Edges entry) {
        return new PosedEdges(entry, Similarity.IDENTITY);
    }

    double noise() {
        return edges.noise * toEntry.scale();
    }

    double pixel() {
        return edges.pixel * toEntry.scale();
    }

    double inset() {
        return edges.inset * toEntry.scale();
    }

    Point centre(int ring) {
        return toEntry.apply(edges.centre(ring));
    }

    double radius(int ring) {
        return edges.radius(ring) * toEntry.scale();
    }

    /** The part laid so that what was at {@code move(p)} is now at p. */
    PosedEdges seenFrom(Similarity move) {
        return new PosedEdges(edges, toEntry.then(move.inverse()));
    }
}
