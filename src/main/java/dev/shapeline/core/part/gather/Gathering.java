package dev.shapeline.core.part.gather;

import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Meeting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The sightings of one {@link Sighting#key} on their way to decisions. It reads no clock, and is stored by its fields. Use it from
 * one thread.
 */
public final class Gathering {
    /** For each partition, the last contour that it has had. */
    private final Map<Integer, Sighting.Place> had = new TreeMap<>();

    private final Meeting meeting = new Meeting();
    private String whole = "";
    private long revision;
    private long waitMs;
    private long memoryMs;

    /**
     * Takes a sighting, and returns the parts that it decides. One that it has had is passed over: after a crash, the line
     * answers its last contours again. A later time tells a topic that was made anew, and has the same offsets.
     */
    public List<Joined> see(Sighting sighting) {
        Sighting.Place place = sighting.place();
        Sighting.Place last = had.get(place.partition());
        boolean seenBefore = last != null && place.offset() <= last.offset();
        if (last != null && seenBefore && place.time() <= last.time()) {
            return List.of();
        }
        had.put(
                place.partition(),
                last == null || seenBefore
                        ? place
                        : new Sighting.Place(place.partition(), place.offset(), Math.max(place.time(), last.time())));
        whole = sighting.whole();
        revision = sighting.revision();
        waitMs = sighting.view().station().withinMs();
        memoryMs = Meeting.memoryMs(sighting.view().station());
        return meeting.see(sighting.view());
    }

    /** The sighting from whose coming the present wait counts. Empty while no part waits. */
    public Optional<Sighting.Place> waitingSince() {
        return meeting.opener().map(view -> new Sighting.Place(view.partition(), view.offset(), view.time()));
    }

    /** How long after that to call {@link #timeOut}. */
    public long waitMs() {
        return waitMs;
    }

    /** For how long it is worth keeping, once no part waits. */
    public long memoryMs() {
        return memoryMs;
    }

    /** Decides what waits, with the views that there are. */
    public List<Joined> timeOut() {
        return meeting.close();
    }

    /** The station, or the followed camera. */
    public String whole() {
        return whole;
    }

    /** The gallery's revision at the last sighting. */
    public long revision() {
        return revision;
    }
}
