package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Teaching;
import dev.shapeline.core.descriptor.learn.Trainer;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.Snapshot;
import dev.shapeline.support.OrderedPool;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The protocols that test one labelled set against itself. Their results do not depend on the number of threads. */
public final class Protocols {
    /** Leave-one-out indexes the gallery anew for each shape, so its cost grows with the square of this. */
    static final int MOST_LEFT_OUT = 20_000;

    private final Matcher matcher;
    private final Gallery set;
    private final Map<String, List<Specimen>> labels;
    private final int threads;
    private final LongConsumer progress;

    /**
     * Takes entries that the matcher has taught.
     *
     * @param progress called after each query, with the number of queries in all
     * @throws IllegalArgumentException when there are fewer than two
     */
    public Protocols(Matcher matcher, Gallery set, int threads, LongConsumer progress) {
        if (set.entries().size() < 2) {
            throw new IllegalArgumentException("testing a set against itself takes at least two labelled shapes");
        }
        this.matcher = matcher;
        this.set = set;
        this.labels = set.entries().stream()
                .collect(Collectors.groupingBy(Specimen::label, TreeMap::new, Collectors.toList()));
        this.threads = threads;
        this.progress = progress;
    }

    /**
     * Asks each shape of a gallery of all the others. That gallery is indexed without it, so it has no part in any
     * calibration. The only shape of a label is a stranger.
     */
    public Score leaveOneOut() {
        if (set.entries().size() > MOST_LEFT_OUT) {
            throw new IllegalArgumentException("--leave-one-out takes at most " + MOST_LEFT_OUT + " shapes, not "
                    + set.entries().size() + ": use --per-label");
        }
        Snapshot whole = matcher.snapshot(set);
        Score score = newScore();
        each(set.entries(), 1, score::add, left -> {
            Gallery others = new Gallery(
                    set.entries().stream().filter(entry -> !entry.equals(left)).toList(), set.model());
            return new Taught(others)
                    .observe(left.shape(), left.label(), ask(matcher, left, matcher.snapshot(others, whole)));
        });
        return score;
    }

    /**
     * Teaches some shapes of each label and asks the rest.
     *
     * @param trainer learns a model from each repeat's gallery alone
     */
    public Score perLabel(Split split, @Nullable Trainer trainer) {
        Score score = newScore();
        long small = labels.values().stream()
                .filter(shapes -> shapes.size() <= split.perLabel())
                .count();
        if (small > 0) {
            score.note("Labels with no shape left to ask once taught: " + small + ".");
        }
        for (int repeat = 0; repeat < split.repeats(); repeat++) {
            Split.Draw draw = split.draw(List.copyOf(labels.values()), repeat);
            Model model = trainer == null ? set.model() : trainer.train(draw.taught());
            Snapshot snapshot = matcher.snapshot(new Gallery(draw.taught(), model));
            Taught taught = new Taught(snapshot.gallery());
            each(
                    draw.asked(),
                    split.repeats(),
                    score::add,
                    shape -> taught.observe(shape.shape(), shape.label(), ask(matcher, shape, snapshot)));
            score.endRepeat();
        }
        return score;
    }

    /** Teaches the whole set, and ranks it by each of its members. */
    public Retrieval retrieval() {
        int largest = labels.values().stream().mapToInt(List::size).max().orElseThrow();
        Matcher ranker = new Matcher(matcher.settings().withTop(Math.max(Retrieval.RANKS, 2 * largest)));
        Snapshot snapshot = ranker.snapshot(set);
        Map<String, Specimen> byId = set.entries().stream().collect(Collectors.toMap(Specimen::id, entry -> entry));
        Retrieval retrieval = new Retrieval(set.entries().size());
        each(set.entries(), 1, retrieval::add, shape -> {
            List<Candidate> ranked = ask(ranker, shape, snapshot).candidates();
            Candidate other = ranked.stream()
                    .filter(candidate -> !candidate.entryId().equals(shape.id()))
                    .findFirst()
                    .orElseThrow();
            return new Retrieval.Ranking(
                    shape.label(),
                    Objects.requireNonNull(labels.get(shape.label())).size(),
                    ranked,
                    other.label().equals(shape.label())
                            ? null
                            : laidOver(shape, Objects.requireNonNull(byId.get(other.entryId())), other));
        });
        return retrieval;
    }

    /** The answer's own fit is of the query on itself, so the picture of a miss takes another. */
    private Observation laidOver(Specimen shape, Specimen other, Candidate ranked) {
        Answer pair = ask(matcher, shape, matcher.snapshot(new Gallery(List.of(other), null)));
        Answer answer = new Answer(shape.id(), pair.verdict(), null, null, List.of(ranked), null, pair.fit());
        return new Observation(shape.shape(), shape.label(), true, answer, other.shape());
    }

    private Score newScore() {
        Score score = new Score();
        if (set.model() != null) {
            score.note("If the model was trained on these shapes, it flatters the figures.");
        }
        return score;
    }

    /** Asks with nothing that only an entry would carry. */
    private static Answer ask(Matcher matcher, Specimen shape, Snapshot snapshot) {
        Specimen query = new Specimen(
                shape.shape().withLabel(null).withTeaching(Teaching.NONE), shape.silhouette(), shape.spectrum());
        return matcher.match(new Query.Described(query), snapshot);
    }

    private <R> void each(List<Specimen> shapes, int rounds, Consumer<R> sink, Function<Specimen, R> work) {
        long total = (long) rounds * shapes.size();
        try (OrderedPool<R> pool = new OrderedPool<>(threads, sink.andThen(result -> progress.accept(total)))) {
            shapes.forEach(shape -> pool.submit(() -> work.apply(shape)));
        }
    }
}
