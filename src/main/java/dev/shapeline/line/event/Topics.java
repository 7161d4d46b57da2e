package dev.shapeline.line.event;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.line.registry.Registry;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.kafka.common.serialization.Serdes;

/** The topics of one line. The keys of a contour and its outcome are the sender's own bytes. */
public record Topics(
        String prefix,
        Registry registry,
        Topic<byte[], Contour> contours,
        Topic<byte[], MatchEvent> matches,
        Topic<byte[], MatchEvent> parts,
        Topic<byte[], GalleryEvent> gallery,
        Topic<byte[], DeadLetter> deadLetters,
        Topic<String, Decision> decisions,
        Topic<String, Given> given,
        Topic<String, Statistics> statistics,
        Topic<String, Totals> totals,
        Topic<String, Alert> alerts,
        Topic<String, UnknownGroup> unknowns) {
    private static final String MADE_UP = "rehearsal-";
    private static final Pattern MADE_UP_TOPIC =
            Pattern.compile(MADE_UP + "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}-.+");

    public Topics(String prefix, Registry registry) {
        this(
                prefix,
                registry,
                new Topic<>(prefix + "-contours", Serdes.ByteArray(), Codecs.CONTOUR, registry),
                new Topic<>(prefix + "-matches", Serdes.ByteArray(), Codecs.MATCH, registry),
                new Topic<>(prefix + "-parts", Serdes.ByteArray(), Codecs.MATCH, registry),
                new Topic<>(prefix + "-gallery", Serdes.ByteArray(), Codecs.GALLERY, registry),
                new Topic<>(prefix + "-dead-letters", Serdes.ByteArray(), Codecs.DEAD_LETTER, registry),
                new Topic<>(prefix + "-decisions", Serdes.String(), Codecs.DECISION, registry),
                new Topic<>(prefix + "-given", Serdes.String(), Codecs.GIVEN, registry),
                new Topic<>(prefix + "-statistics", Serdes.String(), Codecs.STATISTICS, registry),
                new Topic<>(prefix + "-totals", Serdes.String(), Codecs.TOTALS, registry),
                new Topic<>(prefix + "-alerts", Serdes.String(), Codecs.ALERT, registry),
                new Topic<>(prefix + "-unknowns", Serdes.String(), Codecs.UNKNOWN_GROUP, registry));
    }

    /** A new prefix for a line that only serves to warm up. */
    public static String madeUpPrefix() {
        return MADE_UP + UUID.randomUUID();
    }

    /** Whether a topic has such a prefix, from this process or an earlier one. */
    public static boolean isMadeUp(String topic) {
        return MADE_UP_TOPIC.matcher(topic).matches();
    }

    /** The names of the five that every line has. The others exist only where a setting asks for them. */
    public List<String> all() {
        return List.of(contours.name(), matches.name(), gallery.name(), deadLetters.name(), parts.name());
    }

    /** The names of those that hold each part's outcome, which is what goes out to the plant. */
    public List<String> outcomes() {
        return List.of(parts.name());
    }

    /** The names of those that hold each contour's answer or dead letter. */
    public List<String> replies() {
        return List.of(matches.name(), deadLetters.name());
    }

    /**
     * Whether an event counts as a part, for a reader of both the match topic and the part topic. A contour that is a part by
     * itself is on both, and is taken from the match topic, which also has those of earlier releases.
     */
    public boolean isPart(String topic, MatchEvent event) {
        return topic.equals(parts.name()) ? event.part() != null : event.viewOf() == null;
    }

    /** The names of those that the watch writes. */
    public List<String> ofWatch() {
        return List.of(statistics.name(), totals.name(), alerts.name(), unknowns.name());
    }
}
