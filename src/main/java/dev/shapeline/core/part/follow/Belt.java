package dev.shapeline.core.part.follow;

import dev.shapeline.core.shape.Capture;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is known of the belt's motion: its pace, what a count of its encoder is, and the time between frames. */
final class Belt {
    /** An encoder is trusted once the belt has been seen to go so many pixels with it. */
    private static final double LEARNED = 20;

    /** The weight that what was learned keeps at each frame. */
    private static final double MEMORY = 0.9;

    /** A standstill or an unannounced drop is as unlikely as a move that is off by so many spreads, and one more for each further frame. */
    private static final double MISHAP = 3;

    private static final int MOST_UNANNOUNCED = 5;

    Pace pace = Pace.UNKNOWN;

    /** In seconds; 0 while no frame has said when it was taken. */
    double period;

    /** The direction in which it last went. */
    Shift heading = Shift.NONE;

    private boolean fresh;
    private @Nullable Double time;
    private @Nullable Long count;
    private Shift perCount = Shift.NONE;
    private double counted;

    /**
     * The move that is expected from the last frame to this one.
     *
     * @param ramped the same if the belt has begun to slow down or speed up
     * @param spread how far off it may well be
     * @param counts of the encoder since the last frame
     * @param certain whether the encoder says so, which no dropped frame or sudden stop can fool
     */
    record Expected(
            Shift move,
            Shift ramped,
            double spread,
            long frames,
            @Nullable Long counts,
            boolean certain) {
        /** How far a move is from what is expected, in spreads. */
        double surprise(Shift seen) {
            double least = Math.min(seen.distance(move), seen.distance(ramped) + spread / 2) / spread;
            for (int times = 0; times <= MOST_UNANNOUNCED && !certain; times++) {
                least = Math.min(least, MISHAP + Math.max(0, times - 2) + seen.distance(move.times(times)) / spread);
            }
            return least;
        }
    }

    /** Goes on to a frame that is so many numbers after the last. */
    Expected advance(Capture frame, long frames, Field field) {
        clock(frame, frames);
        Long now = frame.encoder();
        Long counts = now == null || count == null ? null : counts(count, now);
        count = now;
        double least = Math.max(2, field.diagonal() / 200);
        if (counts != null && (counts == 0 ? counted > 0 : counted * perCount.length() >= LEARNED)) {
            Shift move = perCount.times(counts.doubleValue());
            return new Expected(move, move, least + perCount.length() + 0.05 * move.length(), frames, counts, true);
        }
        Shift each = pace.perFrame();
        // A belt's speed changes by some 15% from frame to frame as it starts, and unseen it may have done anything.
        double spread = least + 0.15 * each.length() + (fresh ? 0 : field.diagonal() / 40);
        Shift change = pace.latest().minus(each);
        Shift ramped = change.length() <= 0.75 * each.length() + 2 * least ? each.plus(change.times(2)) : each;
        return new Expected(
                each.times((double) frames),
                ramped.times((double) frames),
                spread * Math.pow((double) frames, 1.5),
                frames,
                counts,
                false);
    }

    /** Learns from a move, or with null that this frame has not shown one. */
    void moved(Expected expected, @Nullable Shift seen, boolean exact) {
        fresh = seen != null;
        if (seen == null) {
            return;
        }
        pace = pace.then(seen.times(1.0 / expected.frames));
        heading = pace.perFrame().length() < 0.5 ? heading : pace.perFrame().direction();
        Long counts = expected.counts;
        if (exact && counts != null && counts != 0) {
            double kept = counted * perCount.length() < 10 * LEARNED ? counted : MEMORY * counted;
            counted = kept + Math.abs(counts.doubleValue());
            perCount =
                    perCount.times(kept).plus(seen.times(Long.signum(counts))).times(1 / counted);
        }
    }

    /** A counter of 16 or 32 bits wraps, signed or not. */
    private static long counts(long before, long now) {
        long most = Math.max(Math.abs(before), Math.abs(now));
        long change = now - before;
        return most < 1L << 16 ? (short) change : most < 1L << 32 ? (int) change : change;
    }

    /** Times of arrival jitter, so they are averaged. The camera's own are not. */
    private void clock(Capture frame, long frames) {
        Double own = frame.frameTime();
        Instant came = frame.capturedAt();
        Double now = own != null || came == null ? own : Double.valueOf(came.getEpochSecond() + came.getNano() / 1e9);
        if (now != null && time != null && now >= time) {
            double each = (now - time) / frames;
            period = own != null || period == 0 ? each : MEMORY * period + (1 - MEMORY) * each;
        }
        time = now;
    }
}
