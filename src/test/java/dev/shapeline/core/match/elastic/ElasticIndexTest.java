package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Organic.fit;
import static dev.shapeline.core.match.elastic.Organic.match;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

class ElasticIndexTest {
    private static final int KINDS = 30;
    private static final Gallery GALLERY = Organic.gallery(Leaves.gallery(KINDS, 8));
    private static final Pipeline INDEX = Organic.index(GALLERY);
    private static final Pipeline LISTING_ALL = new Pipeline(INDEX.settings().withTop(Integer.MAX_VALUE)).with(GALLERY);

    @Example
    void sortsNewSpecimensWithNoWrongBin() {
        int matched = 0;
        for (int i = 0; i < 2 * KINDS; i++) {
            Shape leaf = Leaves.specimen(i % KINDS, 100 + i);
            Answer answer = match(leaf, INDEX);
            assertThat(answer.candidates().get(0).label()).isEqualTo(leaf.label());
            matched += answer.verdict() == Verdict.MATCHED ? 1 : 0;
        }
        assertThat(matched).isGreaterThanOrEqualTo(54);
    }

    @Example
    void turnsStrangersAway() {
        for (int kind = KINDS; kind < 2 * KINDS; kind++) {
            Answer answer = match(Leaves.specimen(kind, 0), INDEX);
            assertThat(answer.verdict()).isIn(Verdict.UNKNOWN, Verdict.AMBIGUOUS);
            assertThat(answer.reason()).contains(answer.candidates().get(0).label());
        }
    }

    @Property(tries = 30, seed = "1")
    void recoversThePoseOfACopy(
            @ForAll @IntRange(max = KINDS - 1) int kind,
            @ForAll @DoubleRange(min = 0.01, max = 100) double scale,
            @ForAll @DoubleRange(max = 360) double turn,
            @ForAll boolean mirrored) {
        Shape taught = Leaves.specimen(kind, 3);
        Similarity move = Similarity.of(scale, turn, 1e4, -70, mirrored);

        Answer answer = match(taught.moved(move), INDEX);

        assertThat(answer.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(answer.candidates().get(0).entryId()).isEqualTo(taught.id());
        Fit fit = fit(answer);
        assertThat(fit.pose().mirrored()).isEqualTo(mirrored);
        assertThat(fit.pose().scale()).isCloseTo(scale, within(1e-3 * scale));
        assertThat(fit.deviation().max()).isLessThan(0.1);
        assertThat(fit.correspondences())
                .hasSize(64)
                .allSatisfy(pair -> assertThat(move.apply(onEntry(pair)).distance(onQuery(pair)))
                        .isLessThan(0.5 * scale));
    }

    @Property(tries = 20, seed = "2")
    void correspondencesFollowTheSamePlacesOnAnotherSpecimen(
            @ForAll @IntRange(max = 999) int kind, @ForAll boolean mirrored) {
        Shape taught = Leaves.specimen(kind, 0);
        Shape query = Leaves.specimen(kind, 1).moved(Similarity.of(2, 77, 3, 4, mirrored));

        double slip = fit(match(query, taught)).correspondences().stream()
                .mapToInt(pair ->
                        Math.abs(vertex(taught.outline(), onEntry(pair)) - vertex(query.outline(), onQuery(pair))))
                .map(gap -> Math.min(gap, taught.outline().size() - gap))
                .average()
                .orElseThrow();

        assertThat(slip / taught.outline().size()).isLessThan(0.015);
    }

    @Property(tries = 12, seed = "3")
    void theLongestListHoldsEveryEntryInOrder(@ForAll @IntRange(max = 2 * KINDS) int kind) {
        Shape query = Leaves.specimen(kind, 50);
        Answer all = LISTING_ALL.decide(query);

        assertThat(all.candidates())
                .hasSameSizeAs(GALLERY.entries())
                .isSortedAccordingTo(Comparator.comparingDouble(Candidate::distance))
                .extracting(Candidate::entryId)
                .doesNotHaveDuplicates();
        assertThat(all.candidates())
                .filteredOn(
                        other -> !other.label().equals(all.candidates().get(0).label()))
                .first()
                .isEqualTo(all.runnerUp());
        assertThat(all.candidates()).startsWith(INDEX.decide(query).candidates().toArray(Candidate[]::new));
    }

    @Example
    void hearsARivalWhenOneLabelFillsTheShortlist() {
        List<Specimen> entries = IntStream.range(0, 161)
                .mapToObj(i -> Organic.teach(Leaves.specimen(i / 160, i)))
                .toList();

        Answer answer = match(Leaves.specimen(0, 999), Organic.index(new Gallery(entries, null)));

        assertThat(answer.runnerUp()).extracting("label").isEqualTo("kind-1");
    }

    @Property(tries = 4, seed = "4")
    void reindexingAnswersAsAFreshIndexDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Pipeline empty = new Pipeline(INDEX.settings().withTop(64));
        Pipeline index = empty;
        Shape query = Leaves.specimen(random.nextInt(8), 60);
        for (double share : new double[] {0.5, 0.97, 0.97, 1}) {
            Gallery changed = new Gallery(some(random, share), null);
            index = index.with(changed);
            assertThat(index.decide(query)).isEqualTo(empty.with(changed).decide(query));
        }
    }

    @Property(tries = 4, seed = "5")
    void neighboursAreReusedExactlyWhenTheGalleryOutgrowsTheCohort(@ForAll long seed) {
        Random random = new Random(seed);
        List<Specimen> changed = some(random, 0.95);

        Neighbours reused = Neighbours.NONE.over(some(random, 0.95), 40).over(changed, 40);

        Neighbours fresh = Neighbours.NONE.over(changed, 40);
        for (int i = 0; i < changed.size(); i++) {
            assertThat(reused.of(i)).isNotEmpty().isEqualTo(fresh.of(i));
        }
    }

    @Property(tries = 30, seed = "6")
    void sliversAndSpikesMatchThemselves(
            @ForAll long seed,
            @ForAll @IntRange(min = 3, max = 2_000) int vertices,
            @ForAll @IntRange(min = 1, max = 300) int stretch) {
        Random random = new Random(seed);
        double[] xy = new double[2 * vertices];
        for (int i = 0; i < vertices; i++) {
            double radius = 0.2 + random.nextDouble();
            xy[2 * i] = stretch * radius * StrictMath.cos(2 * Math.PI * i / vertices);
            xy[2 * i + 1] = radius * StrictMath.sin(2 * Math.PI * i / vertices);
        }
        Shape odd = Shape.of("odd", "odd", Ring.of(xy));

        Answer answer = match(odd, odd, Leaves.specimen(0, 0));

        assertThat(answer.label()).isEqualTo("odd");
        assertThat(fit(answer).deviation().max()).isLessThan(1e-6);
    }

    private static List<Specimen> some(Random random, double share) {
        return GALLERY.entries().stream()
                .limit(64)
                .filter(entry -> random.nextDouble() < share)
                .toList();
    }

    private static int vertex(Ring ring, Point near) {
        return IntStream.range(0, ring.size())
                .boxed()
                .min(Comparator.comparingDouble(i -> ring.point(i).distance(near)))
                .orElseThrow();
    }

    private static Point onEntry(Correspondence pair) {
        return new Point(pair.entryX(), pair.entryY());
    }

    private static Point onQuery(Correspondence pair) {
        return new Point(pair.queryX(), pair.queryY());
    }
}
