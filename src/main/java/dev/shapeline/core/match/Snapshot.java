package dev.shapeline.core.match;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;

/** An immutable gallery, indexed by one {@link Matcher}. Safe to share between threads. */
public final class Snapshot {
    private final Gallery gallery;
    private final Index index;

    Snapshot(Gallery gallery, Index index) {
        this.gallery = gallery;
        this.index = index;
    }

    public Gallery gallery() {
        return gallery;
    }

    Index index() {
        return index;
    }
}
