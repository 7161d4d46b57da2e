package dev.shapeline.line.sorting;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.testing.Bolts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FollowingTopologyTest {
    private final List<MatchEvent> observed = new ArrayList<>();

    @AutoClose
    private final Rig rig = new Rig(Runnable::run, new Observer() {
        @Override
        public void decided(MatchEvent part, long latencyMicros) {
            observed.add(part);
        }
    });

    private void send(List<Shape> contours) {
        Bolts.beltSteps().forEach(rig::edit);
        long now = System.currentTimeMillis();
        contours.forEach(
                contour -> rig.contours.pipeInput(new byte[1], rig.contourWriter.write(Contour.of(contour, 0)), now));
    }

    @Test
    void eachPartOfAVideoGivesOneResultAndNoContourABin() {
        send(Bolts.film(75));

        List<MatchEvent> parts = rig.parts.readValuesToList();
        assertThat(parts).extracting(part -> part.capture().trigger()).containsExactly("1", "2", "3");
        assertThat(parts)
                .extracting(part -> part.answer().bin(), MatchEvent::camera)
                .containsExactlyInAnyOrder(tuple(1, "belt"), tuple(2, "belt"), tuple(0, "belt"));
        assertThat(parts).extracting(MatchEvent::source).doesNotHaveDuplicates();
        assertThat(requireNonNull(requireNonNull(parts.get(0).part()).motion()).velocityX())
                .isCloseTo(1_000, within(1.0));
        assertThat(observed).isEqualTo(parts);
        assertThat(rig.matches.readValuesToList())
                .map(rig::answer)
                .extracting(MatchEvent::viewOf, view -> view.answer().bin())
                .containsOnly(tuple("belt", 0));
    }

    @Test
    void whenFramesStopThePartInViewIsDecidedAndMissingFramesAreCounted() {
        send(Bolts.film(10).stream()
                .filter(contour -> !contour.id().equals("f2"))
                .toList());
        rig.driver.advanceWallClockTime(Duration.ofSeconds(5));
        assertThat(rig.parts.isEmpty()).isTrue();

        rig.driver.advanceWallClockTime(Duration.ofMinutes(10));

        assertThat(rig.parts.readValuesToList())
                .extracting(part -> part.answer().label())
                .containsExactly("hex-16");
        assertThat(rig.meters.scrape()).contains("shapeline_frames_dropped_total 1.0");
    }
}
