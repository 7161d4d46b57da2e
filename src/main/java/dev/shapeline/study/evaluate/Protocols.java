package dev.shapeline.study.evaluate;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.learn.Trainer;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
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

    private final Pipeline pipeline;
    private final Gallery set;
    private final Map<String, List<Specimen>> labels;
    private final int threads;
    private final LongConsumer progress;

    /**
     * Takes entries that the pipeline has taught.
     *
     * @param progress called after each query, with the number of queries in all
     * @throws IllegalArgumentException when there are fewer than two
     */
    public Protocols(Pipeline pipeline, Gallery set, int threads, LongConsumer progress) {
        if (set.entries().size() < 2) {
            throw new IllegalArgumentException("testing a set against itself takes at least two labelled shapes");
        }
        this.pipeline = pipeline;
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
        Pipeline whole = pipeline.with(set);
        Score score = newScore();
        each(set.entries(), 1, score::add, left -> {
            Gallery others = new Gallery(
                    set.entries().stream().filter(entry -> !entry.equals(left)).toList(), set.model());
            return observe(new Taught(others), whole.with(others), left);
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
            Pipeline drawn = pipeline.with(new Gallery(draw.taught(), model));
            Taught taught = new Taught(drawn.gallery());
            each(draw.asked(), split.repeats(), score::add, shape -> observe(taught, drawn, shape));
            score.endRepeat();
        }
        return score;
    }

    /** Teaches the whole set, and ranks it by each of its members. */
    public Retrieval retrieval() {
        int largest = labels.values().stream().mapToInt(List::size).max().orElseThrow();
        Pipeline ranker = new Pipeline(pipeline.settings().withTop(Math.max(Retrieval.RANKS, 2 * largest))).with(set);
        Retrieval retrieval = new Retrieval(set.entries().size());
        each(set.entries(), 1, retrieval::add, shape -> {
            List<Candidate> ranked = ask(ranker, shape).candidates();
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
                            : laidOver(shape, Objects.requireNonNull(set.entry(other.entryId())), other));
        });
        return retrieval;
    }

    /** The answer's own fit is of the query on itself, so the picture of a miss takes another. */
    private Observation laidOver(Specimen shape, Specimen other, Candidate ranked) {
        Answer pair = ask(pipeline.with(new Gallery(List.of(other), null)), shape);
        Answer answer = new Answer(
                shape.id(), pair.verdict(), null, null, null, List.of(ranked), null, pair.fit(), pair.algorithm());
        return new Observation(shape.shape(), shape.label(), true, answer, other.shape());
    }

    private Score newScore() {
        Score score = new Score();
        if (set.model() != null) {
            score.note("If the model was trained on these shapes, it flatters the figures.");
        }
        return score;
    }

    private static Observation observe(Taught taught, Pipeline pipeline, Specimen shape) {
        return taught.observe(pipeline, asked(shape), shape.label());
    }

    private static Answer ask(Pipeline pipeline, Specimen shape) {
        return pipeline.decide(asked(shape));
    }

    /** The shape with nothing that only an entry would carry. */
    private static Shape asked(Specimen shape) {
        return shape.shape().withLabel(null).withTeaching(Teaching.NONE);
    }

    private <R> void each(List<Specimen> shapes, int rounds, Consumer<R> sink, Function<Specimen, R> work) {
        long total = (long) rounds * shapes.size();
        try (OrderedPool<R> pool = new OrderedPool<>(threads, sink.andThen(result -> progress.accept(total)))) {
            shapes.forEach(shape -> pool.submit(() -> work.apply(shape)));
        }
    }
}
