package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.testing.Samples;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class ReplayedTest {
    private static final Pipeline UNTAUGHT = new Pipeline(MatchSettings.of(Profile.PARTS));
    private static final Fit FIT = requireNonNull(UNTAUGHT.with(new Gallery(List.of(UNTAUGHT.teach(Samples.ELL)), null))
            .decide(Samples.ELL)
            .fit());

    private static MatchEvent heap(int algorithm, String... labels) {
        List<Member> members = Stream.of(labels)
                .map(label -> new Member(Verdict.MATCHED, label, null, null, label, FIT, 1))
                .toList();
        Answer answer = new Answer(
                "q",
                Verdict.UNKNOWN,
                null,
                Cause.TOUCHING,
                "parts touch",
                List.of(),
                null,
                null,
                algorithm,
                members.isEmpty() ? null : new Heap(members, 0),
                null,
                0);
        return MatchEvent.of(answer, Contour.of(Samples.ELL, 0), new Source("t", 0, 0), 1, "");
    }

    private static Replayed replayed(MatchEvent recorded, MatchEvent now) {
        return new Replayed(
                new ConsumerRecord<>("t", 0, 0, new byte[0], new byte[0]), Samples.ELL, now, UNTAUGHT, recorded, false);
    }

    @Test
    void aHeapChangesWithItsMembersButNotWithTheirOrder() {
        Replayed other = replayed(heap(2, "nut", "bolt"), heap(2, "nut", "nut"));

        assertThat(other.isChanged()).isTrue();
        assertThat(DiffTable.row(other)).contains("UNKNOWN [bolt, nut]", "UNKNOWN [nut, nut]");
        assertThat(replayed(heap(2, "nut", "bolt"), heap(2, "bolt", "nut")).isChanged())
                .isFalse();
    }

    @Test
    void anAnswerFromBeforeHeapsHasNoMembersToCompare() {
        assertThat(replayed(heap(1), heap(2, "nut", "bolt")).isChanged()).isFalse();
    }
}
