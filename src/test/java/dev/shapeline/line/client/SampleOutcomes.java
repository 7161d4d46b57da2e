package dev.shapeline.line.client;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topics;
import dev.shapeline.testing.MemoryRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Outcomes for tests that need no broker. */
public final class SampleOutcomes {
    static final Topics TOPICS = new Topics("line", new MemoryRegistry());

    private SampleOutcomes() {}

    /** MATCHED to bin 3, and seen at the time 0 with a deadline of a second. */
    public static Outcome matched(Map<String, String> attributes, @Nullable Fit fit) {
        return new Outcome(
                event(new Source(TOPICS.contours().name(), 0, 0), null, attributes, fit), null, 0, 1_000, false);
    }

    static MatchEvent event(
            Source source, @Nullable Instant capturedAt, Map<String, String> attributes, @Nullable Fit fit) {
        Answer answer = new Answer("q", Verdict.MATCHED, "ell", null, null, List.of(), null, fit, Answer.ALGORITHM)
                .in("monday", 3);
        return new MatchEvent(answer, new Capture(capturedAt, attributes), source, 1, "", null);
    }
}
