package dev.shapeline.core.part.follow;

import java.util.ArrayList;
import java.util.List;

/** The decided parts that have left the field, for when the belt runs back. The last to leave is the first to return. */
final class Departures {
    private static final int MOST = 64;

    /** Beyond those, so many that return are known to have been decided, though not which they are. */
    private static final int MOST_FORGOTTEN = 256;

    private List<Departed> parts = new ArrayList<>();
    private Shift forgottenTowards = Shift.NONE;
    private int forgotten;

    /** How many have left. */
    long count;

    /** {@code area}: 0 for a part that was never whole. {@code passed}: whether it was decided as good. */
    private record Departed(
            long number, float x, float y, float towardsX, float towardsY, float area, float reach, boolean passed) {
        Shift towards() {
            return new Shift(towardsX, towardsY);
        }
    }

    void add(Track track, Shift move) {
        // Its own pace shows the lane better than the cut edges by which it was last followed.
        Shift own = track.pace.perFrame();
        Shift towards = (own.dot(move) > 0 ? own : move).direction();
        parts.add(new Departed(
                count++,
                (float) track.blob.centre().x(),
                (float) track.blob.centre().y(),
                (float) towards.x(),
                (float) towards.y(),
                track.whole ? (float) track.blob.area() : 0,
                (float) track.blob.farthestReach(),
                track.views.passed));
        if (parts.size() > MOST) {
            forgottenTowards = parts.remove(0).towards();
            forgotten = Math.min(MOST_FORGOTTEN, forgotten + 1);
        }
    }

    /** Marks a track as decided if it is a part that has come back, and, once it has {@code shown} what it is, as doubted if it only may be. */
    void introduce(Track track, Shift move, boolean shown) {
        Shift heading = move.direction();
        int inLane = -1;
        for (int i = parts.size() - 1; i >= 0; i--) {
            Departed part = parts.get(i);
            double aside = track.at.minus(new Shift(part.x, part.y)).beside(part.towards());
            if (part.number >= track.departedBefore || part.towards().dot(heading) > -0.5 || aside > part.reach) {
                continue;
            }
            boolean same = (track.whole && part.area > 0)
                    ? track.blob.resembles(part.area) && aside <= Pairing.gate(track.blob, Shift.NONE)
                    : !track.whole;
            if (same) {
                parts.remove(i);
                track.decided = true;
                track.returned = true;
                track.views = track.views.after(part.passed);
                return;
            }
            inLane = Math.max(inLane, i);
        }
        if (!shown) {
            return;
        }
        if (inLane >= 0) {
            parts.remove(inLane);
            track.doubted = true;
        } else if (forgotten > 0 && forgottenTowards.dot(heading) < -0.5) {
            forgotten--;
            track.doubted = true;
        }
    }
}
