package dev.shapeline.line.event;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notices when good parts are turned away as a rule, and says what to do about it. The watch stores its fields by name.
 * Use it from one thread.
 */
public final class WithheldRun {
    /** Half of the last ten is a rule, while a look-alike from another product or one late part is none. */
    private static final int PARTS = 10;

    private static final int TOO_MANY = 5;

    /** With no further part, nothing says that the cause is still there. */
    private static final Duration REMEMBERED = Duration.ofMinutes(1);

    /** A bit for each of the last good parts, set if it was withheld. The lowest is the latest. */
    private int latest;

    private long lastWithheld;
    private @Nullable String cause;

    /** Takes a part at a time in milliseconds since 1970. */
    public void add(Given part, long now) {
        if (part.isWithheld()) {
            lastWithheld = now;
        } else if (part.bin() == 0) {
            return;
        }
        latest = ((latest << 1) | (part.isWithheld() ? 1 : 0)) & ((1 << PARTS) - 1);
        if (Integer.bitCount(latest) >= TOO_MANY && part.isWithheld()) {
            cause = cause(part);
        } else if (Integer.numberOfTrailingZeros(latest) >= TOO_MANY) {
            latest = 0;
            cause = null;
        }
    }

    /** It holds until five good parts in a row have their bins, or for a minute after the last that had none. */
    public Optional<String> trouble(long now) {
        return Optional.ofNullable(cause)
                .filter(any -> now - lastWithheld < REMEMBERED.toMillis())
                .map(why -> "good parts get bin 0, " + why);
    }

    private static String cause(Given part) {
        long deadline = part.expiresAt() - part.seenAt();
        String raise =
                "If a part takes more than %d ms from camera to gate, raise the deadline: serve --set deadline.ms=MS"
                        .formatted(deadline);
        return switch (part.reason()) {
            case NO_RECIPE -> "since no recipe is in use: see 'recipe set' and 'recipe use'";
            case NOT_IN_RECIPE ->
                "since the recipe %s lacks %s: see 'recipe set' and 'recipe use'"
                        .formatted(part.recipe(), part.label());
            case LATE ->
                part.givenAt() > part.expiresAt()
                        ? "since they are late: the last was %d ms old. %s. Otherwise check the load and the camera's clock"
                                .formatted(part.givenAt() - part.seenAt(), raise)
                        : "since their age is in doubt: a camera's clock is ahead by more than deadline.ms, or they were sent before a restart";
            case UNREAD -> "since their results are not taken over %s in time. %s".formatted(part.link(), raise);
            case TRIGGER -> "since their triggers are no 32-bit numbers, and a PLC cannot be shown them";
            case OTHER, NONE, REJECTED, RECIPE -> part.reason().words();
        };
    }
}
