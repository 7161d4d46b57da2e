package dev.shapeline.core.part.gather;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Followed;
import dev.shapeline.core.part.follow.Follower;
import dev.shapeline.core.part.follow.Glimpse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A camera's {@link Follower} on a line, where each decision needs a time and a contour of its own. Stored by its fields. */
final class Following {
    /** Frames that stay away this long have stopped. It is below the default deadline, so the parts in view still get their bins. */
    private static final long LIVE_PAUSE_MS = 1_500;

    /** Frames that do not say when they were taken may be a file's, whose sender is merely slow. */
    private static final long FILE_PAUSE_MS = 15_000;

    /** A heap has far fewer members than this. */
    private static final int REMEMBERED = 48;

    final Follower follower = new Follower();

    /** The latest contours that no decision has as its source, and the latest that one has. */
    private final List<Sighting.Place> spare = new ArrayList<>();

    private final List<Sighting.Place> sources = new ArrayList<>();

    /** What a pause has decided, until the call that found the pause returns. */
    private final List<Joined> decided = new ArrayList<>();

    private Sighting.@Nullable Place last;
    private boolean live;

    List<Joined> see(Glimpse glimpse, Sighting.Place place) {
        // By the contours' own times, so that a replay pauses where the line did.
        if (last != null && place.time() - last.time() > pauseMs()) {
            decided.addAll(pause());
        }
        last = place;
        live = glimpse.capture().capturedAt() != null;
        remember(spare, place);
        return timed(follower.see(glimpse));
    }

    long pauseMs() {
        return live ? LIVE_PAUSE_MS : FILE_PAUSE_MS;
    }

    Optional<Sighting.Place> waitingSince() {
        return Optional.ofNullable(last).filter(any -> follower.isWaiting());
    }

    List<Joined> pause() {
        return timed(follower.pause());
    }

    List<Joined> end() {
        return timed(follower.end());
    }

    List<Joined> giveUp() {
        return timed(follower.giveUp());
    }

    private List<Joined> timed(List<Followed> parts) {
        List<Joined> all = new ArrayList<>(decided);
        decided.clear();
        parts.forEach(one -> all.add(new Joined(
                one.answer(),
                one.capture(),
                one.part(),
                own(one.source()),
                requireNonNull(last).time())));
        return all;
    }

    /** Readers drop a second decision with the same source, and the members of a heap may have only one contour between them. */
    private Part.Seen own(Part.Seen wanted) {
        Sighting.Place asked = new Sighting.Place(wanted.partition(), wanted.offset(), wanted.time());
        Sighting.Place given = sources.contains(asked) && !spare.isEmpty() ? spare.get(spare.size() - 1) : asked;
        spare.remove(given);
        remember(sources, given);
        return given.equals(asked)
                ? wanted
                : new Part.Seen(
                        wanted.camera(), given.partition(), given.offset(), given.time(), wanted.verdict(), null, null);
    }

    private static void remember(List<Sighting.Place> places, Sighting.Place place) {
        places.add(place);
        if (places.size() > REMEMBERED) {
            places.remove(0);
        }
    }
}
