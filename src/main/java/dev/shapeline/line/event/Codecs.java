package dev.shapeline.line.event;

import dev.shapeline.core.gallery.GalleryEvent;

/** The events of the sorting. */
public final class Codecs {
    public static final Codec<Contour> CONTOUR = new ContourCodec();
    public static final Codec<GalleryEvent> GALLERY = new GalleryCodec();
    public static final Codec<MatchEvent> MATCH = new MatchCodec();
    public static final Codec<DeadLetter> DEAD_LETTER = new DeadLetterCodec();
    public static final Codec<Decision> DECISION = new RecordCodec<>("decision.avsc", Decision.class);

    private Codecs() {}
}
