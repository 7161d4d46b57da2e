package dev.shapeline.line.event;

import dev.shapeline.core.gallery.GalleryEvent;

/** The codec of each event. */
public final class Codecs {
    public static final Codec<Contour> CONTOUR = new ContourCodec();
    public static final Codec<GalleryEvent> GALLERY = new GalleryCodec();
    public static final Codec<MatchEvent> MATCH = Codec.of("match.avsc", MatchEvent.class);
    public static final Codec<DeadLetter> DEAD_LETTER = Codec.of("dead-letter.avsc", DeadLetter.class);
    public static final Codec<Decision> DECISION = Codec.of("decision.avsc", Decision.class);
    public static final Codec<Given> GIVEN = Codec.of("given.avsc", Given.class);
    public static final Codec<Alert> ALERT = Codec.of("alert.avsc", Alert.class);
    public static final Codec<Statistics> STATISTICS = Codec.of("statistics.avsc", Statistics.class);
    public static final Codec<Totals> TOTALS = Codec.of("totals.avsc", Totals.class);
    public static final Codec<UnknownGroup> UNKNOWN_GROUP = Codec.of("unknown-group.avsc", UnknownGroup.class);

    private Codecs() {}
}
