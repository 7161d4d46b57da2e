package dev.shapeline.core.part.gather;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Meeting;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.View;
import dev.shapeline.core.part.follow.Follower;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sightings of one {@link Sighting#key} on their way to decisions. It reads no clock, and is stored by its fields. Use it from
 * one thread.
 */
public final class Gathering {
    /** A camera keeps its running number, and what is known of its glass, through a stop this long. */
    private static final long CAMERA_MEMORY_MS = Duration.ofDays(7).toMillis();

    /** For each partition, the last contour that it has had. */
    private final Map<Integer, Sighting.Place> had = new TreeMap<>();

    /** It has one of these two, from its first sighting on. */
    private @Nullable Meeting meeting;

    private @Nullable Following following;
    private String whole = "";
    private long revision;
    private long waitMs;
    private long memoryMs = CAMERA_MEMORY_MS;

    /** Takes a sighting, and returns the parts that it decides. */
    public List<Joined> see(Sighting sighting) {
        if (!isNew(sighting.place())) {
            return List.of();
        }
        whole = sighting.whole();
        revision = sighting.revision();
        View view = sighting.view();
        if (view == null) {
            following = following == null ? new Following() : following;
            return following.see(requireNonNull(sighting.glimpse()), sighting.place());
        }
        waitMs = view.station().withinMs();
        memoryMs = Meeting.memoryMs(view.station());
        meeting = meeting == null ? new Meeting() : meeting;
        return meeting.see(view);
    }

    /** After a crash the line answers its last contours again. A later time tells a topic that has begun its offsets anew. */
    private boolean isNew(Sighting.Place place) {
        Sighting.Place last = had.get(place.partition());
        if (last != null && place.offset() <= last.offset() && place.time() <= last.time()) {
            return false;
        }
        had.put(
                place.partition(),
                new Sighting.Place(
                        place.partition(),
                        place.offset(),
                        last == null ? place.time() : Math.max(place.time(), last.time())));
        return true;
    }

    /** The sighting from whose coming the present wait counts. Empty while no part waits. */
    Optional<Sighting.Place> waitingSince() {
        return following != null
                ? following.waitingSince()
                : Optional.ofNullable(meeting)
                        .flatMap(Meeting::opener)
                        .map(view -> new Sighting.Place(view.partition(), view.offset(), view.time()));
    }

    public boolean isWaiting() {
        return waitingSince().isPresent();
    }

    /** How long after that to call {@link #timeOut}. */
    long waitMs() {
        return following == null ? waitMs : following.pauseMs();
    }

    /** For how long it is worth keeping, once no part waits. */
    long memoryMs() {
        return memoryMs;
    }

    /** Decides what waits, with the views that there are. */
    List<Joined> timeOut() {
        return following != null ? following.pause() : meeting == null ? List.of() : meeting.close();
    }

    /** Decides all that is open. */
    List<Joined> end() {
        return following != null ? following.end() : timeOut();
    }

    /** Gives bin 0 to the open parts, after a call has failed. */
    List<Joined> giveUp() {
        return following != null ? following.giveUp() : meeting == null ? List.of() : meeting.giveUp();
    }

    /** The offsets of the contours that a later decision may show. */
    Stream<Long> held() {
        return following != null
                ? following.follower.held().map(Part.Seen::offset)
                : Stream.ofNullable(meeting).flatMap(Meeting::held).map(View::offset);
    }

    /** The station, or the followed camera. */
    public String whole() {
        return whole;
    }

    /** The gallery's revision at the last sighting. */
    public long revision() {
        return revision;
    }

    /** Empty for a station. */
    public Optional<Follower> follower() {
        return Optional.ofNullable(following).map(one -> one.follower);
    }
}
