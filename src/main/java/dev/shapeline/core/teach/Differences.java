package dev.shapeline.core.teach;

import dev.shapeline.core.match.Hindsight;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How two galleries answer the same contours.
 *
 * @param compared how many of those {@code available} there was time for
 * @param moves the gravest first, and then the commonest
 */
public record Differences(int available, int compared, List<Move> moves) {
    static final Differences NONE = new Differences(0, 0, List.of());

    private static final int EXAMPLES = 3;

    /** The parts that go from one outcome to another. */
    public record Move(Effect effect, Effect.Outcome before, Effect.Outcome after, int count, List<Example> examples) {}

    /** One of them, with the answer that says more about it. */
    public record Example(
            Shape query, Answer answer, @Nullable Shape entry) {}

    private record Way(Effect effect, Effect.Outcome before, Effect.Outcome after) {}

    /** How many get another answer. */
    public int changed() {
        return moves.stream().mapToInt(Move::count).sum();
    }

    /** Decides on the calling thread, in the order given, and begins no contour once the time is up. */
    static Differences of(List<PastPart> contours, Hindsight without, Hindsight with, Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        Map<Way, List<Example>> ways = new LinkedHashMap<>();
        int compared = 0;
        for (; compared < contours.size() && System.nanoTime() - deadline < 0; compared++) {
            PastPart part = contours.get(compared);
            Shape contour = part.shape();
            Pipeline before = without.pipelineFor(part);
            Pipeline after = with.pipelineFor(part);
            Answer was = before.decide(contour);
            Answer is = after.decide(contour);
            Effect.Outcome from = Effect.Outcome.of(was);
            Effect.Outcome to = Effect.Outcome.of(is);
            Effect.of(from, to)
                    .ifPresent(effect -> ways.computeIfAbsent(new Way(effect, from, to), way -> new ArrayList<>())
                            .add(was.label() == null ? example(contour, is, after) : example(contour, was, before)));
        }
        List<Move> moves = new ArrayList<>();
        ways.forEach((way, parts) -> moves.add(new Move(
                way.effect(),
                way.before(),
                way.after(),
                parts.size(),
                parts.stream().limit(EXAMPLES).toList())));
        moves.sort(Comparator.comparing(Move::effect).thenComparing(move -> -move.count()));
        return new Differences(contours.size(), compared, List.copyOf(moves));
    }

    private static Example example(Shape contour, Answer answer, Pipeline by) {
        return new Example(contour, answer, answer.firstEntry(by.gallery()));
    }
}
