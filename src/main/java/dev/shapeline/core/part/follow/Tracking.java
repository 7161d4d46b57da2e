package dev.shapeline.core.part.follow;

import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Glimpse.Thing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Brings the tracks up to one frame: gives each thing to its track, and begins, joins and splits tracks. */
final class Tracking {
    /** What stays while the belt goes so many pixels is on the glass. */
    private static final double SLIPPED = 6;

    /** A speck is smaller than this share of the field's diagonal. */
    private static final double SPECK = 0.04;

    final Step step;

    private final List<Track> tracks;
    private final List<Thing> things;
    private final Field field;
    private final long frame;
    private final long frames;
    private final boolean watched;
    private final Set<Part.Seen> claimed = new HashSet<>();

    /** Changes {@code tracks}. {@code first}: whether no frame came before this one. */
    Tracking(List<Track> tracks, List<Thing> shown, long frame, boolean first, Belt.Expected expected, Field field) {
        this.tracks = tracks;
        this.things = new ArrayList<>(shown);
        this.field = field;
        this.frame = frame;
        this.frames = expected.frames();
        List<Track> staying = new ArrayList<>();
        List<Track> carried = new ArrayList<>();
        for (Track track : tracks) {
            Thing same = things.stream().filter(track::staysAs).findFirst().orElse(null);
            if (things.remove(same)) {
                track.covered();
                staying.add(track);
            } else if (onGlass(track)) {
                track.missed++;
            } else {
                carried.add(track);
            }
        }
        step = Step.of(carried, things, expected, field);
        watched = !first && step.move().length() < field.diagonal() / 3;
        staying.forEach(track -> track.slipped += step.seen() ? step.move().length() : 0);

        Pairing pairing = new Pairing(carried, things, step.move());
        List<Pairing.Knot> knots = pairing.knots();
        carried.forEach(track -> track.carry(step.move()));
        for (int i = 0; i < things.size(); i++) {
            if (pairing.trackOf[i] >= 0) {
                Track track = carried.get(pairing.trackOf[i]);
                track.doubted |= pairing.contested[i];
                give(i, track);
            }
        }
        knots.stream()
                .filter(knot -> !knot.tracks().isEmpty() && !knot.things().isEmpty())
                .forEach(this::untie);
        for (Pairing.Knot knot : knots) {
            if (knot.tracks().isEmpty()) {
                int thing = knot.things().get(0);
                arrive(
                        thing,
                        !first
                                && things.get(thing).whole()
                                && pairing.wasInView(things.get(thing).blob(), field));
            }
        }
    }

    static boolean onGlass(Track track) {
        return !track.moved && track.slipped > SLIPPED;
    }

    private void give(int index, Track track) {
        Thing thing = things.get(index);
        track.see(thing, step.move(), frames);
        track.doubted |= step.doubtful().contains(index);
        show(thing, track);
    }

    private void show(Thing thing, Track track) {
        if (track.impostor) {
            track.reopen();
        }
        if (!track.decided || track.views.passed) {
            track.views.add(thing, frame, field);
        }
        if (track.source == null && claimed.add(thing.seen())) {
            track.source = thing.seen();
        }
    }

    private Track begin(int index) {
        Blob blob = things.get(index).blob();
        Track track = new Track(blob, watched ? blob.clipped() : 0);
        track.suspect = blob.clipped() == 0 && 2 * blob.farthestReach() < SPECK * field.diagonal();
        track.cameTowards = watched && step.seen() && step.move().length() > 2 ? step.move() : null;
        tracks.add(track);
        give(index, track);
        return track;
    }

    /** A thing that no track explains. If it came from nowhere, it may be a part that was lost: one that slid, or bounced. */
    private void arrive(int index, boolean fromNowhere) {
        Blob blob = things.get(index).blob();
        List<Track> lost = tracks.stream()
                .filter(track -> fromNowhere
                        && track.whole
                        && track.missed > 0
                        && !onGlass(track)
                        && Math.max(blob.area(), track.blob.area()) < 4 * Math.min(blob.area(), track.blob.area())
                        && track.at.distance(blob.centre())
                                <= (track.missed <= Track.BLINK ? 4 * blob.farthestReach() : 0) + track.unseenTravel)
                .toList();
        if (lost.size() == 1 && lost.get(0).mayBe(blob)) {
            give(index, lost.get(0));
        } else {
            begin(index).doubted |= !lost.isEmpty();
            lost.forEach(track -> track.doubted = true);
        }
    }

    private void untie(Pairing.Knot knot) {
        List<Integer> bySize = knot.things().stream()
                .sorted(Comparator.comparingDouble(i -> -things.get(i).blob().area()))
                .toList();
        List<Integer> wholes =
                bySize.stream().filter(i -> things.get(i).whole()).toList();
        if (knot.tracks().stream().noneMatch(track -> track.whole)) {
            comeIn(knot.tracks(), bySize, wholes);
            return;
        }
        Track first = knot.tracks().get(0);
        Thing largest = things.get(bySize.get(0));
        double known =
                knot.tracks().stream().mapToDouble(track -> track.blob.area()).sum();
        double least = knot.tracks().stream()
                .mapToDouble(track -> track.blob.area())
                .min()
                .orElseThrow();
        knot.tracks().forEach(track -> track.doubted |= bySize.stream().anyMatch(step.doubtful()::contains));
        if (largest.whole()
                && largest.blob().area() > known + (Blob.ALIKE - 1) * least
                && largest.answer().label() == null) {
            // A part that has no track yet has joined them.
            knot.tracks().forEach(Track::covered);
            Track rest = begin(bySize.get(0));
            rest.whole = false;
            rest.moved = true;
        } else if (knot.tracks().size() > 1 || wholes.isEmpty()) {
            knot.tracks().forEach(Track::covered);
        } else if (bySize.size() == 1) {
            give(bySize.get(0), first);
        } else if (first.recognised && bySize.stream().map(things::get).noneMatch(Tracking::isKnown)) {
            // Its trace has fallen to pieces.
            first.covered();
            show(largest, first);
        } else {
            // What was taken for one part is several, and its views were of none of them.
            first.views = new Views();
            give(wholes.get(0), first);
            wholes.stream().skip(1).forEach(i -> branch(i, first));
        }
    }

    private void branch(int index, Track from) {
        Track track = begin(index);
        track.doubted |= from.doubted || (from.decided && !from.returned);
        track.cameTowards = from.cameTowards;
    }

    private static boolean isKnown(Thing thing) {
        return thing.touching() || thing.answer().label() != null;
    }

    /** Pieces that were never whole are one part once they join, and several once several are whole. */
    private void comeIn(List<Track> pieces, List<Integer> bySize, List<Integer> wholes) {
        Track track = pieces.stream()
                .max(Comparator.comparingDouble(piece -> piece.blob.area()))
                .orElseThrow();
        for (Track piece : pieces) {
            if (!piece.equals(track)) {
                track.absorb(piece);
                tracks.remove(piece);
            }
        }
        if (wholes.isEmpty()) {
            if (bySize.size() > 1 && things.get(bySize.get(0)).blob().area() < track.blob.area()) {
                track.covered();
            } else {
                give(bySize.get(0), track);
            }
            return;
        }
        if (!track.views.all.isEmpty()) {
            track.views = new Views();
        }
        give(wholes.get(0), track);
        wholes.stream().skip(1).forEach(i -> branch(i, track));
        bySize.stream().filter(i -> !wholes.contains(i)).limit(1).forEach(this::begin);
    }
}
