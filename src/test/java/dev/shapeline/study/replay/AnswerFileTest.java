package dev.shapeline.study.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class AnswerFileTest {
    private static final long FIRST = 5_000_000_000L;

    @Test
    void aContourDoesNotGetTheAnswerOfALostOneThatHadItsOffset() {
        TopicPartition partition = new TopicPartition("contours", 0);
        byte[] lost = {1};
        byte[] own = {2};
        try (AnswerFile shelf = new AnswerFile(Map.of(partition, 0L), Map.of(partition, 3L))) {
            assertThat(List.of(
                            shelf.put(0, 0, 100, lost),
                            shelf.put(0, 0, 200, own),
                            shelf.put(0, 1, 200, own),
                            shelf.put(0, 1, 100, lost),
                            shelf.put(0, 2, 100, lost)))
                    .as("none is a duplicate")
                    .containsOnly(true);

            assertThat(shelf.get(0, 0, 200)).isEqualTo(own);
            assertThat(shelf.get(0, 1, 200)).isEqualTo(own);
            assertThat(shelf.get(0, 2, 200)).isNull();
        }
    }

    @Property(tries = 50, seed = "7")
    void keepsTheFirstAnswerOfEachPlace(@ForAll List<@IntRange(max = 59) Integer> places) {
        TopicPartition even = new TopicPartition("contours", 0);
        TopicPartition odd = new TopicPartition("contours", 1);
        Map<Integer, byte[]> expected = new HashMap<>();
        try (AnswerFile shelf =
                new AnswerFile(Map.of(even, FIRST, odd, FIRST), Map.of(even, FIRST + 30, odd, FIRST + 30))) {
            for (int i = 0; i < places.size(); i++) {
                int place = places.get(i);
                byte[] answer = new byte[1 + i];
                answer[i] = (byte) place;
                assertThat(shelf.put(place % 2, FIRST + place / 2, 7, answer))
                        .isEqualTo(expected.putIfAbsent(place, answer) == null);
            }
            for (int place = 0; place < 60; place++) {
                assertThat(shelf.get(place % 2, FIRST + place / 2, 7)).isEqualTo(expected.get(place));
            }
            assertThat(shelf.covers(0, FIRST + 30) || shelf.covers(1, FIRST - 1) || shelf.covers(2, FIRST))
                    .isFalse();
        }
    }
}
