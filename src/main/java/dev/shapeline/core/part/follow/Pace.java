package dev.shapeline.core.part.follow;

import java.util.List;
import java.util.stream.Stream;

/** The latest moves from one frame to the next. Of three, one that spans a dropped frame does not count. */
record Pace(List<Shift> moves) {
    static final Pace UNKNOWN = new Pace(List.of());

    Pace then(Shift move) {
        return new Pace(Stream.concat(moves.stream().skip(moves.size() / 3), Stream.of(move))
                .toList());
    }

    boolean known() {
        return !moves.isEmpty();
    }

    Shift latest() {
        return known() ? moves.get(moves.size() - 1) : Shift.NONE;
    }

    Shift perFrame() {
        return moves.size() < 3 ? latest() : Shift.median(moves);
    }
}
