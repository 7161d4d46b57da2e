package dev.shapeline.core.match.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class VoteTest {
    private static final List<Specimen> ENTRIES =
            Organic.gallery(Leaves.gallery(2, 8)).entries();
    private static final Neighbours NEIGHBOURS = Neighbours.NONE.over(ENTRIES);
    private static final Vote USUAL =
            new Vote(ENTRIES, NEIGHBOURS, (from, link) -> from / 8 == link.entry() / 8 ? 0.3 : 0.9);

    @Test
    void oneOddSampleIsOutvoted() {
        assertThat(winner(USUAL, new double[] {0.40, 0.6, 0.6, 0.6}, new double[] {0.42, 0.43, 0.43, 0.44}))
                .isEqualTo("kind-1");
    }

    @Test
    void aRareFormThatIsClearlyNearestStillWins() {
        assertThat(winner(USUAL, new double[] {0.3, 2, 2, 2}, new double[] {0.42, 0.43, 0.43, 0.44}))
                .isEqualTo("kind-0");
    }

    @Test
    void aGalleryOfPairsChoosesOneVoter() {
        Vote vote = new Vote(
                ENTRIES,
                NEIGHBOURS,
                (from, link) -> from / 2 == link.entry() / 2 ? 0.4 : from / 8 == link.entry() / 8 ? 0.9 : 0.44);
        assertThat(winner(vote, new double[] {0.40, 0.6, 0.6, 0.6}, new double[] {0.42, 0.43, 0.43, 0.44}))
                .isEqualTo("kind-0");
    }

    @Property(tries = 200, seed = "1")
    void moreCautionOrFewerSamplesNeverLetsMoreThrough(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Caution low = new Caution(random.nextDouble(2));
        Caution high = new Caution(low.level() + random.nextDouble(2));
        double nearer = random.nextDouble(0.3, 0.5);
        double share = random.nextDouble(0.5, 1.2);
        int samples = random.nextInt(40);
        assertThat(high.used(share)).isGreaterThanOrEqualTo(low.used(share));
        assertThat(!high.clear(nearer, 0.5, samples, high.used(share))
                        || low.clear(nearer, 0.5, samples + random.nextInt(5), low.used(share)))
                .isTrue();
    }

    private static String winner(Vote vote, double[] first, double[] second) {
        return vote.count(IntStream.range(0, first.length)
                        .boxed()
                        .flatMap(i -> Stream.of(
                                new Vote.Ballot("kind-0", i, first[i]), new Vote.Ballot("kind-1", 8 + i, second[i])))
                        .toList())
                .get(0)
                .nearest()
                .label();
    }

    @Test
    void aCloseCallIsAmbiguousByDefaultHoweverManySamplesThereAre() {
        Caution usual = new Caution(MatchSettings.of(Profile.ORGANIC).caution());

        assertThat(usual.clear(0.45, 0.5, 1000, 0.5)).isFalse();
        assertThat(usual.clear(0.43, 0.5, 1000, 0.5)).isTrue();
    }
}
