package dev.shapeline.line.event;

/** The events that the watch writes. */
public final class WatchCodecs {
    public static final Codec<Alert> ALERT = new RecordCodec<>("alert.avsc", Alert.class);
    public static final Codec<Statistics> STATISTICS = new RecordCodec<>("statistics.avsc", Statistics.class);
    public static final Codec<Totals> TOTALS = new RecordCodec<>("totals.avsc", Totals.class);
    public static final Codec<UnknownGroup> UNKNOWN_GROUP = new RecordCodec<>("unknown-group.avsc", UnknownGroup.class);

    private WatchCodecs() {}
}
