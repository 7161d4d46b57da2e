package dev.shapeline.core.part.follow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Glimpse.Thing;
import dev.shapeline.core.shape.Capture;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the parts under one camera, and decides each once. It reads no clock, so equal glimpses give equal decisions. Its
 * fields are all its state, bounded in size, and a store may write and read them between any two calls. For one thread.
 */
public final class Follower {
    /** A frame with more things than this is passed over like a dropped one. Pairing them takes their number squared. */
    public static final int MOST_THINGS = 256;

    /** What stays unseen for so many frames, and is not carried out of the field, is gone. */
    private static final int GONE = 100;

    /** A part that is unseen for so many frames is decided by what was seen of it. */
    private static final int MISSING = 10;

    /** A good part that has stood for so many frames no longer waits for those ahead. */
    private static final int LONG_STOP = 90;

    /** So many parts are watched to the end after one that showed a flaw only when it had its bin. */
    private static final int WARY = 1_000;

    /** Frames out of order are a trouble until so many have come in order. */
    private static final int ORDERLY = 1_000;

    private List<Track> tracks = new ArrayList<>();
    private Belt belt = new Belt();
    private Specks specks = new Specks();
    private Departures departures = new Departures();

    /** Of the frame that is being gathered. */
    private List<Glimpse> gathered = new ArrayList<>();

    /** The latest frame that was followed, or null before a video's first. */
    private @Nullable Capture latest;

    private @Nullable Field field;

    /** Whether the field is only what the parts have shown of it, since no contour states its image. */
    private boolean guessed;

    private @Nullable String lost;
    private boolean crowded;
    private boolean paused;
    private long parts;

    /** Up to this running number, good parts are decided only as they leave. */
    private long waryUntil;

    private long dropped;

    /** For how many more frames a straggler is reported. */
    private int disordered;

    /** How often it has been given up since a frame was last followed. */
    private int failures;

    /** Empty between calls, unless one has failed. */
    private List<Followed> decided = new ArrayList<>();

    /** Takes the next contour of the camera, and returns the parts that are decided by it. */
    public List<Followed> see(Glimpse glimpse) {
        Capture capture = glimpse.capture();
        lost = capture.lost();
        if (lost != null) {
            return pause();
        }
        Capture newest = gathered.isEmpty() ? latest : gathered.get(0).capture();
        if (!paused && newest != null && FrameNumbers.isStraggler(number(newest), number(capture))) {
            disordered = ORDERLY;
            return List.of();
        }
        paused = false;
        if (!gathered.isEmpty() && number(gathered.get(0).capture()) != number(capture)) {
            follow();
        }
        // What comes after its frame was followed is a piece too late, or a repeat.
        if (latest != null && number(latest) == number(capture)) {
            return handOver();
        }
        if (gathered.size() <= MOST_THINGS && gathered.stream().noneMatch(glimpse::repeats)) {
            gathered.add(glimpse);
        }
        Integer expected = capture.parts();
        if (expected != null
                && (gathered.size() >= expected
                        || (gathered.size() > MOST_THINGS && expected.equals(capture.part())))) {
            follow();
        }
        return handOver();
    }

    /** Whether {@link #pause} has anything to do. */
    public boolean isWaiting() {
        return !gathered.isEmpty() || (!paused && tracks.stream().anyMatch(track -> !track.decided));
    }

    /** The frames have stopped. Decides the parts that have come in, and remembers them for when frames return. */
    public List<Followed> pause() {
        follow();
        decideInOrder(track -> track.moved ? !isComingIn(track) : track.recognised);
        paused = true;
        return handOver();
    }

    /** The video has ended. Decides all that is in view, and takes the next frame for the first of another. */
    public List<Followed> end() {
        follow();
        finish();
        return handOver();
    }

    /**
     * A call has failed. Returns what it had decided, and bin 0 for the open parts. Their tracks stay, so that none is decided
     * again, unless the next frame fails too.
     */
    public List<Followed> giveUp() {
        gathered = new ArrayList<>();
        for (Track track : open()) {
            track.views.any().filter(view -> !track.suspect).ifPresent(view -> {
                Answer refusal = Answer.refusal(
                                requireNonNull(view.answer()).id(),
                                Verdict.INVALID,
                                Cause.UNUSABLE,
                                "following has failed while it was in view")
                        .in(requireNonNull(view.answer()).recipe(), 0);
                give(track, view, refusal, 0, List.of(view.seen()));
            });
        }
        if (++failures > 1) {
            tracks = new ArrayList<>();
            belt = new Belt();
        }
        return handOver();
    }

    private List<Followed> handOver() {
        List<Followed> all = decided;
        decided = new ArrayList<>();
        return all;
    }

    /** Whether the camera's last word was that it is away. */
    public boolean isLost() {
        return lost != null;
    }

    /** What is wrong with the camera at present, a sentence each. */
    public List<String> troubles() {
        return Stream.of(
                        Stream.ofNullable(lost).map(why -> "the camera is lost: " + why),
                        Stream.of("following has failed: see the log").filter(any -> failures > 0),
                        Stream.of(
                                        "frames come out of order and are passed over: send them in turn, and to Kafka under one key")
                                .filter(any -> disordered > 0),
                        Stream.of("a frame with more than " + MOST_THINGS + " things cannot be followed")
                                .filter(any -> crowded),
                        Stream.of("a flaw came into view after its part had a bin, so parts are decided as they leave")
                                .filter(any -> parts < waryUntil),
                        specks.troubles().stream())
                .flatMap(some -> some)
                .toList();
    }

    /** How many frames were not followed, by the gaps in their numbers. */
    public long dropped() {
        return dropped;
    }

    /** The contours that a later decision may have the answer of. */
    public Stream<Part.Seen> held() {
        return Stream.concat(
                gathered.stream().map(Glimpse::seen),
                tracks.stream()
                        .flatMap(
                                track -> Stream.concat(track.views.all.stream(), Stream.ofNullable(track.views.glance)))
                        .map(View::seen));
    }

    private static long number(Capture capture) {
        return requireNonNull(capture.frameNumber());
    }

    private void follow() {
        if (gathered.isEmpty()) {
            return;
        }
        List<Glimpse> frame = gathered;
        gathered = new ArrayList<>();
        Capture capture = frame.get(0).capture();
        List<Thing> things =
                frame.stream().flatMap(one -> one.things().stream()).toList();
        crowded = frame.size() > MOST_THINGS || things.size() > MOST_THINGS;
        if (!crowded) {
            survey(frame, things);
            advance(capture, things);
            failures = 0;
            disordered = Math.max(0, disordered - 1);
        }
        if (capture.isLastFrame()) {
            finish();
        }
    }

    private void survey(List<Glimpse> frame, List<Thing> things) {
        for (Glimpse glimpse : frame) {
            if (glimpse.field() != null) {
                field = glimpse.field();
                guessed = false;
            }
        }
        for (Thing thing : field == null || guessed ? things : List.<Thing>of()) {
            Field box = Field.around(thing.blob(), thing.blob().centre());
            field = field == null ? box : field.with(box);
            guessed = true;
        }
    }

    private void advance(Capture capture, List<Thing> things) {
        Capture before = latest;
        latest = capture;
        OptionalLong gap = before == null ? OptionalLong.of(1) : FrameNumbers.between(number(before), number(capture));
        dropped += gap.orElse(1) - 1;
        Field view = field;
        if (view == null) {
            return;
        }
        // A camera that counts anew has been away for who knows how long.
        Belt.Expected expected = belt.advance(capture, gap.orElse(GONE), view);
        Step step = new Tracking(tracks, things, number(capture), before == null, expected, view).step;
        // Those that were given up and forgotten may still be in view.
        tracks.forEach(track -> track.doubted |= failures > 1);
        belt.moved(expected, step.seen() ? step.move() : null, step.exact());
        for (Track track : List.copyOf(tracks)) {
            track.departedBefore = Math.min(track.departedBefore, departures.count);
            if (!isKept(track, step.move(), view) || (tracks.size() > 2 * MOST_THINGS && track.missed > 0)) {
                tracks.remove(track);
                lookBack(track);
            } else if (track.whole && track.cameTowards != null) {
                introduce(track, track.recognised);
            }
            track.impostor |= track.returned && track.views.passed && new Judgement(track, specks, view).isFlawed();
        }
        decideInOrder(track -> isDue(track, step, view));
        for (Track track : List.copyOf(tracks)) {
            boolean outside = track.missed > 0 && !Tracking.onGlass(track) && isOutside(track, step.move(), view);
            if (outside) {
                departures.add(track, step.move());
            }
            if (outside || track.missed > GONE) {
                tracks.remove(track);
                lookBack(track);
            }
        }
    }

    /**
     * A gate that takes results in turn meets the parts in the order of their front edges. So a part that is settled waits
     * for those ahead, and one that is {@code due} takes those ahead with it.
     */
    private void decideInOrder(Predicate<Track> due) {
        List<Track> ahead = new ArrayList<>();
        for (Track track : open()) {
            if (due.test(track)) {
                ahead.forEach(one -> decide(one));
                ahead.clear();
                decide(track);
            } else if (ahead.isEmpty() && isSettled(track)) {
                decide(track);
            } else if ((track.moved || track.recognised) && !isComingIn(track) && !isGoingBack(track, belt.heading)) {
                ahead.add(track);
            }
        }
    }

    private List<Track> open() {
        return tracks.stream()
                .filter(track -> !track.decided && !Tracking.onGlass(track))
                .sorted(Comparator.comparingDouble(track -> -track.front(belt.heading)))
                .toList();
    }

    private boolean isSettled(Track track) {
        return track.whole
                && (track.moved || track.recognised)
                && new Judgement(track, specks, requireNonNull(field)).isSettled(parts < waryUntil);
    }

    /** Whether it can wait no longer. */
    private boolean isDue(Track track, Step step, Field view) {
        if (track.missed > 0) {
            return track.suspect
                    ? isOutside(track, step.move(), view)
                    : isOutside(track, step.move(), view)
                            || track.missed >= MISSING
                            || (track.whole && view.sidesTouched(track.box(), 0) != 0);
        }
        // This is the last frame before it reaches the edge.
        Shift next = track.pace.known() ? track.pace.perFrame() : step.seen() ? belt.pace.perFrame() : Shift.NONE;
        int reached = view.sidesTouched(Field.around(track.blob, track.at.plus(next)), 0) & Field.sidesAhead(next);
        boolean leaving = !guessed && (track.whole ? reached : reached & ~track.enteredBy) != 0;
        return (leaving && (track.moved || track.recognised)) || (track.views.stood >= LONG_STOP && isSettled(track));
    }

    private boolean isOutside(Track track, Shift move, Field view) {
        return !view.meets(track.box(), -Pairing.slack(move)) || (guessed && view.sidesTouched(track.box(), 0) != 0);
    }

    /** Notes what a track shows of the glass and of its way in. Returns false for one that has proved to be no part. */
    private boolean isKept(Track track, Shift move, Field view) {
        if (Tracking.onGlass(track)) {
            if (track.suspect && track.missed == 0) {
                specks.note(track.origin, track.blob.farthestReach() + Specks.radius(view) / 2, true, parts);
            }
        } else if (track.missed == 0) {
            track.enteredBy |= track.whole ? 0 : track.blob.clipped() & Field.sidesAhead(move.times(-1));
        } else if (track.suspect && view.sidesTouched(track.box(), 0) == 0) {
            // Nothing is where the belt would have taken it, so it is a speck that the tracer finds only at times.
            track.at = track.origin;
        } else if (!track.whole && !track.decided) {
            // A piece that went back out has not passed, and one that is lost on its way in goes on under another
            // track.
            boolean goesOn = isOutside(track, move, view) ? move.length() > view.diagonal() / 3 : track.missed == 1;
            return !isGoingBack(track, move) && (goesOn || !isComingIn(track));
        }
        return true;
    }

    private static boolean isGoingBack(Track track, Shift move) {
        return !track.whole && (Field.sidesAhead(move) & track.enteredBy) != 0;
    }

    private boolean isComingIn(Track track) {
        int behind = belt.pace.perFrame().length() < 0.5
                ? track.enteredBy
                : Field.sidesAhead(belt.pace.perFrame().times(-1));
        return !track.whole && track.blob.clipped() != 0 && (track.blob.clipped() & ~behind) == 0;
    }

    private void introduce(Track track, boolean shown) {
        if (!track.introduced && !track.decided) {
            track.introduced = shown;
            departures.introduce(track, requireNonNullElse(track.cameTowards, belt.heading), shown);
        }
    }

    /** Learns from what a part has shown since it was decided. */
    private void lookBack(Track track) {
        if (track.views.passed) {
            Judgement since = new Judgement(track, specks, requireNonNull(field));
            since.report(parts);
            waryUntil = since.isFlawed() ? parts + WARY : waryUntil;
        }
    }

    private void finish() {
        decideInOrder(track -> !track.suspect);
        tracks.forEach(this::lookBack);
        tracks = new ArrayList<>();
        belt = new Belt();
        departures = new Departures();
        latest = null;
        field = null;
    }

    private void decide(Track track) {
        introduce(track, true);
        if (!track.decided) {
            Judgement judgement = new Judgement(track, specks, requireNonNull(field));
            give(track, judgement.chosen(), judgement.answer(), judgement.views(), judgement.shown());
            judgement.report(parts);
            specks.age(parts);
        }
    }

    private void give(Track track, View view, Answer answer, int views, List<Part.Seen> shown) {
        decided.add(new Followed(
                answer,
                requireNonNull(latest).asFollowed(parts + 1),
                new Part(views, null, shown, motion(track, view)),
                requireNonNullElse(track.source, view.seen())));
        parts++;
        track.decided = true;
        track.views = track.views.after(answer.verdict() == Verdict.MATCHED);
    }

    private Part.Motion motion(Track track, View view) {
        Pace pace = track.pace.known() ? track.pace : belt.pace;
        Shift velocity = belt.period > 0 && pace.known() ? pace.perFrame().times(1 / belt.period) : null;
        Blob.Located world = view.world();
        Shift there = world == null || velocity == null ? null : world.moved(velocity);
        return new Part.Motion(
                view.frame(),
                view.centre().x(),
                view.centre().y(),
                velocity == null ? null : velocity.x(),
                velocity == null ? null : velocity.y(),
                world == null ? null : world.at().x(),
                world == null ? null : world.at().y(),
                there == null ? null : there.x(),
                there == null ? null : there.y());
    }
}
