package dev.shapeline.study.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.TopicPartition;

class AnswerFileTest {
    private static final long FIRST = 5_000_000_000L;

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
                assertThat(shelf.put(place % 2, FIRST + place / 2, answer))
                        .isEqualTo(expected.putIfAbsent(place, answer) == null);
            }
            for (int place = 0; place < 60; place++) {
                assertThat(shelf.get(place % 2, FIRST + place / 2)).isEqualTo(expected.get(place));
            }
            assertThat(shelf.covers(0, FIRST + 30) || shelf.covers(1, FIRST - 1) || shelf.covers(2, FIRST))
                    .isFalse();
        }
    }
}
