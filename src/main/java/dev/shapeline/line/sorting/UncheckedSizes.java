package dev.shapeline.line.sorting;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.support.TerminalText;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells that parts get no bin because their size cannot be checked. That is a fault of the line's set-up, and not of a part. */
final class UncheckedSizes {
    private static final Logger LOG = LoggerFactory.getLogger(UncheckedSizes.class);

    /** It is a trouble for this long after the last such part, unless the gallery changes. */
    private static final Duration REMEMBERED = Duration.ofMinutes(10);

    private record Latest(String text, long revision, Instant time) {}

    private volatile @Nullable Latest latest;

    /** Notes an answer that was given at a revision, and returns whether it is one of them. The first of a spell is logged. */
    boolean note(Answer answer, long revision) {
        if (answer.cause() != Cause.NO_SCALE) {
            return false;
        }
        String text = TerminalText.line(answer.id() + " got no bin, as " + answer.reason());
        if (trouble(revision).isEmpty()) {
            LOG.warn("{}", text);
        }
        latest = new Latest(text, revision, Instant.now());
        return true;
    }

    Optional<String> trouble(long revision) {
        return Optional.ofNullable(latest)
                .filter(last -> last.revision >= revision && Instant.now().isBefore(last.time.plus(REMEMBERED)))
                .map(Latest::text);
    }
}
