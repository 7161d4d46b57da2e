package dev.shapeline.study.replay;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.event.GalleryReader;
import dev.shapeline.line.event.UndecodableException;
import java.util.ArrayList;
import java.util.List;

/** An archive's gallery log in memory, from which revisions may be had in any order. Use it from one thread at a time. */
public final class GalleryHistory {
    private record Logged(GalleryEvent event, long offset, long timestamp) {}

    private final List<Logged> log = new ArrayList<>();
    private GalleryFold fold = new GalleryFold();
    private int folded;

    /** Reads the log, passing over and counting the records that the service passes over. */
    public GalleryHistory(Archive archive, Counts counts) {
        GalleryReader events = new GalleryReader(archive.registry());
        archive.gallery(record -> {
            try {
                GalleryEvent event = events.read(record.key(), record.value());
                log.add(new Logged(event, record.offset(), record.timestamp()));
            } catch (UndecodableException e) {
                counts.add(Counts.Kind.UNDECODABLE_GALLERY, 1);
            }
        });
    }

    public GalleryState latest() {
        foldTo(Long.MAX_VALUE);
        return fold.state();
    }

    /** Throws {@link IllegalArgumentException} when the gallery never had that revision, or is in doubt at it. */
    public GalleryState at(long revision) {
        if (folded > 0 && log.get(folded - 1).offset() >= revision) {
            fold = new GalleryFold();
            folded = 0;
        }
        foldTo(revision);
        if (fold.revision() != revision) {
            throw new IllegalArgumentException(
                    "the gallery has no revision " + revision + ": the last one before it is " + fold.revision());
        }
        return fold.state();
    }

    private void foldTo(long offset) {
        for (; folded < log.size() && log.get(folded).offset() < offset; folded++) {
            Logged next = log.get(folded);
            fold.apply(next.event(), next.offset(), next.timestamp());
        }
        fold.doubt().ifPresent(doubt -> {
            throw new IllegalArgumentException(GalleryLog.explain(doubt));
        });
    }
}
