package dev.shapeline.core.part.follow;

import dev.shapeline.core.part.follow.Glimpse.Thing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which tracks a frame's things belong to, if the belt has made a certain move. Whole things pair with tracks of their size
 * near their place. What is left hangs together in knots where it overlaps: pieces, parts that come in, go out or touch.
 */
final class Pairing {
    /** What speaks against a move, beside 1 for a pair. Parts are picked off a belt more often than they are dropped on it. */
    private static final double VANISHED = 0.6;

    private static final double APPEARED = 1.2;
    private static final double INEXACT = 0.3;

    final Shift move;

    /** For each thing the index of its track, or -1. */
    final int[] trackOf;

    /** For each thing, whether another track was about as near. */
    final boolean[] contested;

    private final List<Track> tracks;
    private final List<Thing> things;
    private final boolean[] paired;
    private final List<Link> overlaps = new ArrayList<>();

    private record Link(int track, int thing, double distance) {}

    /** Tracks and things that overlap, directly or through each other. Either list may be empty. */
    record Knot(List<Track> tracks, List<Integer> things) {}

    Pairing(List<Track> tracks, List<Thing> things, Shift move) {
        this.tracks = tracks;
        this.things = things;
        this.move = move;
        trackOf = new int[things.size()];
        contested = new boolean[things.size()];
        paired = new boolean[tracks.size()];
        Arrays.fill(trackOf, -1);
        pairWholes();
        for (int t = 0; t < tracks.size(); t++) {
            Track track = tracks.get(t);
            for (int i = 0; i < things.size() && !paired[t] && track.mayOverlap(); i++) {
                if (trackOf[i] < 0
                        && track.blob.overlaps(
                                track.at.plus(move), things.get(i).blob(), slack(move))) {
                    overlaps.add(new Link(t, i, 0));
                }
            }
        }
    }

    /** A tilted camera sees a belt go faster at one end than at the other. */
    static double slack(Shift move) {
        return 2 + 0.1 * move.length();
    }

    /** How far from its expected place a part may be found. */
    static double gate(Blob blob, Shift move) {
        return slack(move) + 0.5 * blob.radius();
    }

    private void pairWholes() {
        List<Link> near = new ArrayList<>();
        for (int t = 0; t < tracks.size(); t++) {
            Track track = tracks.get(t);
            Shift expected = track.at.plus(move);
            for (int i = 0; i < things.size() && track.whole; i++) {
                Blob blob = things.get(i).blob();
                double distance = expected.distance(blob.centre());
                if (things.get(i).whole() && distance <= gate(blob, move) && track.mayBe(blob)) {
                    near.add(new Link(t, i, distance));
                }
            }
        }
        near.sort(Comparator.comparingDouble(Link::distance));
        double[] distances = new double[things.size()];
        for (Link link : near) {
            if (!paired[link.track] && trackOf[link.thing] < 0) {
                paired[link.track] = true;
                trackOf[link.thing] = link.track;
                distances[link.thing] = link.distance;
            } else if (trackOf[link.thing] >= 0 && tracks.get(link.track).missed == 0) {
                contested[link.thing] |= link.distance < 2 * distances[link.thing] + 1;
            }
        }
    }

    /** From 0, when the move explains the frame, to 1, when all that was in view speaks against it. Large things count more. */
    double misfit(Field field) {
        double good = 0;
        double bad = 0;
        for (int i = 0; i < things.size(); i++) {
            Blob blob = things.get(i).blob();
            int thing = i;
            double against;
            if (trackOf[i] >= 0) {
                Track track = tracks.get(trackOf[i]);
                boolean exact =
                        track.at.plus(move).distance(blob.centre()) <= slack(move) / 2 && blob.repeats(track.blob);
                against = exact ? 0 : INEXACT;
            } else if (overlaps.stream().anyMatch(link -> link.thing == thing)) {
                against = things.get(i).whole() ? unlikeness(thing) : 0;
            } else {
                boolean wrongSide = (blob.clipped() & Field.sidesAhead(move)) != 0
                        && (blob.clipped() & Field.sidesAhead(move.times(-1))) == 0;
                bad += (things.get(i).whole() ? wasInView(blob, field) : wrongSide) ? APPEARED * blob.radius() : 0;
                continue;
            }
            good += (1 - against) * blob.radius();
            bad += against * blob.radius();
        }
        for (int t = 0; t < tracks.size(); t++) {
            Track track = tracks.get(t);
            int index = t;
            if (!paired[t]
                    && track.missed == 0
                    && overlaps.stream().noneMatch(link -> link.track == index)
                    && field.sidesTouched(Field.around(track.blob, track.at.plus(move)), slack(move)) == 0) {
                bad += VANISHED * track.blob.radius();
            }
        }
        return bad == 0 ? 0 : bad / (good + bad);
    }

    /** Of a whole thing that only overlaps. Parts join and part often, but one by itself seldom changes its size. */
    private double unlikeness(int thing) {
        List<Link> own = overlaps.stream().filter(link -> link.thing == thing).toList();
        if (own.stream().anyMatch(link -> !tracks.get(link.track).whole)) {
            return 0;
        }
        boolean alone = own.size() == 1
                && overlaps.stream()
                                .filter(link -> link.track == own.get(0).track)
                                .count()
                        == 1;
        return alone ? 2 * INEXACT : INEXACT / 2;
    }

    /** Whether the frame before should have shown it whole. */
    boolean wasInView(Blob blob, Field field) {
        return field.sidesTouched(Field.around(blob, blob.centre().minus(move)), slack(move)) == 0;
    }

    /** How each whole part has moved. */
    List<Shift> wholeMoves() {
        return IntStream.range(0, things.size())
                .filter(i -> trackOf[i] >= 0)
                .mapToObj(i -> things.get(i).blob().centre().minus(tracks.get(trackOf[i]).at))
                .toList();
    }

    /** How the others have: by their edges or, where several make one whole thing, by their common centre. */
    List<Shift> otherMoves() {
        return overlaps.stream()
                .map(link -> {
                    Blob blob = things.get(link.thing).blob();
                    List<Track> joined = overlaps.stream()
                            .filter(other -> other.thing == link.thing)
                            .map(other -> tracks.get(other.track))
                            .toList();
                    double area = joined.stream()
                            .mapToDouble(track -> track.blob.area())
                            .sum();
                    return blob.clipped() == 0
                                    && joined.size() > 1
                                    && blob.resembles(area)
                                    && joined.stream().allMatch(track -> track.whole)
                            ? joined.stream()
                                    .map(track -> track.at.times(track.blob.area() / area))
                                    .reduce(blob.centre(), Shift::minus)
                            : tracks.get(link.track).moveOfEdges(blob, move);
                })
                .toList();
    }

    /** All that is not paired. */
    List<Knot> knots() {
        int[] group = IntStream.range(0, tracks.size() + things.size()).toArray();
        for (Link link : overlaps) {
            int from = group[tracks.size() + link.thing];
            int to = group[link.track];
            Arrays.setAll(group, i -> group[i] == from ? to : group[i]);
        }
        return IntStream.range(0, group.length)
                .filter(i -> i < tracks.size() ? !paired[i] : trackOf[i - tracks.size()] < 0)
                .map(i -> group[i])
                .distinct()
                .mapToObj(one -> new Knot(
                        IntStream.range(0, tracks.size())
                                .filter(t -> group[t] == one)
                                .mapToObj(tracks::get)
                                .toList(),
                        IntStream.range(0, things.size())
                                .filter(i -> group[tracks.size() + i] == one)
                                .boxed()
                                .toList()))
                .toList();
    }
}
