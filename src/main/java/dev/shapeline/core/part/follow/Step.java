package dev.shapeline.core.part.follow;

import dev.shapeline.core.part.follow.Glimpse.Thing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How far the belt has moved since the last frame. Every pair of a track and a thing proposes a move, and the one wins that
 * best explains the whole frame with the least surprise. A row of like parts is explained as well by a move that is one
 * pitch longer or shorter, and only the belt's pace or its encoder tells these apart.
 *
 * @param seen whether the frame has shown the move, rather than just allowed it
 * @param exact whether whole parts have, beyond doubt
 * @param doubtful the things that would be other parts by a move that is nearly as likely
 */
record Step(Shift move, boolean seen, boolean exact, Set<Integer> doubtful) {
    /** The cost of a move that all in view speaks against: as that of one which is off by 150 spreads. */
    private static final double MISFIT = 10;

    /** After a gap, parts that look as before are sooner taken for the same than for new ones. It is too little to dispel a doubt. */
    private static final double ALL_NEW = 0.8;

    /** A rival casts doubt unless it is twice as surprising. So a row is followed from rest at up to a third of its pitch a frame. */
    private static final double RIVAL = 2 * Math.log(2);

    /** So many of the least surprising proposals are tried, and as many of the commonest. */
    private static final int TRIED = 12;

    /** Proposals within a square of so many pixels are one. */
    private static final double CELL = 3;

    private record Trial(Pairing pairing, double cost) {}

    static Step of(List<Track> tracks, List<Thing> things, Belt.Expected expected, Field field) {
        List<Trial> trials = proposals(tracks, things, expected).stream()
                .map(move -> new Pairing(tracks, things, move))
                .map(pairing -> new Trial(
                        pairing,
                        MISFIT * pairing.misfit(field)
                                + (expected.frames() > 1 && pairing.wholeMoves().isEmpty() ? ALL_NEW : 0)
                                + 2 * Math.log1p(expected.surprise(pairing.move))))
                .sorted(Comparator.comparingDouble(Trial::cost))
                .toList();
        Pairing best = trials.get(0).pairing;
        Set<Integer> doubtful = new HashSet<>();
        for (Trial rival : trials) {
            for (int i = 0; i < things.size() && rival.cost < trials.get(0).cost + RIVAL; i++) {
                if (rival.pairing.trackOf[i] != best.trackOf[i]
                        && rival.pairing.move.distance(best.move)
                                > things.get(i).blob().radius()) {
                    doubtful.add(i);
                }
            }
        }
        List<Shift> wholes = best.wholeMoves();
        if (!wholes.isEmpty()) {
            // A doubtful move must not be learned if it is a longer one: a row would race, and each part be counted
            // again.
            Shift move = Shift.median(wholes);
            return new Step(
                    move,
                    doubtful.isEmpty() || move.length() <= expected.move().length() + expected.spread(),
                    doubtful.isEmpty(),
                    doubtful);
        }
        // An edge that is cut off, or hidden by a neighbour, says less than an encoder.
        return best.otherMoves().stream()
                .filter(move -> !expected.certain())
                .min(Comparator.comparingDouble(best.move::distance))
                .map(move -> new Step(move, true, false, doubtful))
                .orElse(new Step(best.move, expected.certain(), false, doubtful));
    }

    private static List<Shift> proposals(List<Track> tracks, List<Thing> things, Belt.Expected expected) {
        Map<List<Long>, List<Shift>> cells = new LinkedHashMap<>();
        for (Track track : tracks) {
            for (Thing thing : things) {
                boolean wholes = track.whole && thing.whole();
                if (wholes ? track.mayBe(thing.blob()) : track.missed == 0) {
                    Shift move = wholes
                            ? thing.blob().centre().minus(track.at)
                            : track.moveOfEdges(thing.blob(), expected.move());
                    cells.computeIfAbsent(
                                    List.of(Math.round(move.x() / CELL), Math.round(move.y() / CELL)),
                                    cell -> new ArrayList<>())
                            .add(move);
                }
            }
        }
        return Stream.concat(
                        Stream.of(expected.move()),
                        Stream.<Comparator<List<Shift>>>of(
                                        Comparator.comparingDouble(cell -> expected.surprise(cell.get(0))),
                                        Comparator.comparingInt(cell -> -cell.size()))
                                .flatMap(order ->
                                        cells.values().stream().sorted(order).limit(TRIED))
                                .map(Shift::median))
                .distinct()
                .toList();
    }
}
