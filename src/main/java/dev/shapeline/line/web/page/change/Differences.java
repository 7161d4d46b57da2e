package dev.shapeline.line.web.page.change;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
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
    private static final int EXAMPLES = 3;

    /** The parts that go from one outcome to another. */
    public record Move(Effect effect, Effect.Outcome before, Effect.Outcome after, int count, List<Example> examples) {}

    /** One of them, with the answer that says more about it. */
    public record Example(
            Shape query, Answer answer, @Nullable Shape entry) {}

    private record Way(Effect effect, Effect.Outcome before, Effect.Outcome after) {}

    /** Decides on the calling thread, in the order given, and begins no contour once the time is up. */
    static Differences of(List<Contour> contours, Pipeline before, Pipeline after, Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        Map<Way, List<Example>> ways = new LinkedHashMap<>();
        int compared = 0;
        for (; compared < contours.size() && System.nanoTime() - deadline < 0; compared++) {
            Contour contour = contours.get(compared);
            Answer was = before.decide(contour.shape(), contour.defect());
            Answer is = after.decide(contour.shape(), contour.defect());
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

    private static Example example(Contour contour, Answer answer, Pipeline by) {
        return new Example(contour.shape(), answer, answer.firstEntry(by.gallery()));
    }
}
