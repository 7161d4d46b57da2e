package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.testing.TestLine;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RehearsalIT {
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);

    @Test
    void endsWhenARealPartComesAndLeavesNothingOnTheLineOrTheBroker() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.WARMUP_MS, 600_000, "test"))) {
            new TopicSetup(line.cluster()).all();
            AtomicInteger asked = new AtomicInteger();

            assertThat(new Rehearsal(line.cluster(), PARTS, () -> true).run(new Started()))
                    .isZero();
            assertThat(new Rehearsal(line.cluster(), PARTS, () -> asked.incrementAndGet() > 5).run(new Started()))
                    .isBetween(1, 4);

            for (String topic : line.topics().all()) {
                assertThat(line.cluster().ends(topic).values()).as(topic).containsOnly(0L);
            }
            TestLine.eventually(
                    () -> line.cluster().topicNames().stream().noneMatch(name -> name.startsWith("rehearsal-")));
        }
    }

    @Test
    void aStopMeanwhileEndsTheStartOfTheRealLine() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.WARMUP_MS, 600_000, "test"))) {
            Started lifetime = new Started();
            AtomicInteger asked = new AtomicInteger();
            Rehearsal stopped = new Rehearsal(line.cluster(), PARTS, () -> {
                if (asked.incrementAndGet() == 2) {
                    lifetime.close();
                }
                return false;
            });

            assertThatThrownBy(() -> stopped.run(lifetime)).isInstanceOf(CancellationException.class);
        }
    }
}
