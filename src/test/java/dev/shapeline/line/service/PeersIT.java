package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.awaitNotReady;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Instances of one line match alike. */
class PeersIT {
    private static final MatchSettings ORGANIC = MatchSettings.of(Profile.ORGANIC);

    @AutoClose
    private final TestLine line = new TestLine();

    @Test
    void anInstanceThatDiffersSortsNothingAndEnds() {
        line.teach(List.of(ELL, WEDGE));
        Service first = line.serve();

        Service other = line.begin(ORGANIC);

        awaitNotReady(other, "other matching settings");
        assertThat(line.ask(Samples.queries("q", 20)))
                .allMatch(event -> event.settings().contains("profile=parts"));
        assertThatThrownBy(other::awaitEnd)
                .hasMessageContainingAll("profile=parts", "profile=organic", "stop every instance");
        assertThat(first.notReady()).isEmpty();
    }

    @Test
    void settingsChangeOnceEveryInstanceHasStopped() {
        line.serve().close();

        line.serve(ORGANIC);

        assertThat(line.ask(List.of(ELL)).get(0).settings()).contains("profile=organic");
    }

    @Test
    void ofTwoThatStartAtOnceOneGivesWay() {
        List<Service> both = List.of(line.begin(MatchSettings.of(Profile.PARTS)), line.begin(ORGANIC));

        eventually(() ->
                both.stream().anyMatch(service -> service.notReady().orElse("").contains("other matching settings"))
                        && both.stream().anyMatch(service -> service.notReady().isEmpty()));

        assertThat(line.ask(Samples.queries("q", 20)).stream()
                        .map(MatchEvent::settings)
                        .distinct())
                .hasSize(1);
    }
}
