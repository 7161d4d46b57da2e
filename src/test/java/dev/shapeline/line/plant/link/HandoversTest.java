package dev.shapeline.line.plant.link;

import static dev.shapeline.line.plant.link.Handovers.BRIEF_GRACE_MS;
import static dev.shapeline.line.plant.link.Handovers.GRACE_MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.Given.Reason;
import dev.shapeline.support.Records;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class HandoversTest {
    private static final long DEADLINE = 2_000;
    private static final long LONG_AFTER = DEADLINE + 3 * GRACE_MS;

    private final Handovers handovers = new Handovers();

    private void use(String... links) {
        Stream.of(links).forEach(handovers::use);
    }

    private static Given part(long offset, @Nullable String link, Reason reason) {
        return new Given(
                "p", null, null, "ell", "r", reason == Reason.NONE ? 3 : 0, 3, reason, link, 0, offset, 0, DEADLINE, 0);
    }

    private List<String> settled(long now) {
        return handovers.settle(now, false).stream()
                .map(part -> part.bin() + " " + part.reason() + " " + part.link())
                .toList();
    }

    @Test
    void whatThePlcAcknowledgedCountsThoughAReplyWasInTime() {
        use("http", "modbus");
        handovers.decided(part(1, null, Reason.NONE));
        handovers.taken(part(1, "http", Reason.NONE));
        assertThat(settled(DEADLINE)).isEmpty();

        handovers.taken(part(1, "modbus", Reason.LATE));
        assertThat(settled(DEADLINE + 1)).containsExactly("0 LATE modbus");
        assertThat(settled(LONG_AFTER)).isEmpty();
    }

    @Test
    void aPlcThatHasStoppedGetsWhatItWasLastShownAndThenNothing() {
        use("http", "modbus");
        handovers.decided(part(1, null, Reason.NONE));
        handovers.decided(part(2, null, Reason.NONE));
        handovers.taken(part(2, "http", Reason.NONE));
        handovers.shown(part(1, "modbus", Reason.NONE));

        assertThat(settled(DEADLINE)).isEmpty();
        assertThat(settled(LONG_AFTER)).containsExactly("3 NONE modbus", "0 UNREAD modbus");
    }

    @Test
    void aPlcThatHasNeverReadIsTheGateOnlyOfPartsThatWentNowhereElse() {
        use("http", "modbus");
        handovers.decided(part(1, null, Reason.NONE));
        handovers.taken(part(1, "http", Reason.NONE));
        handovers.decided(part(2, null, Reason.NONE));

        assertThat(settled(LONG_AFTER - 1)).isEmpty();
        assertThat(settled(LONG_AFTER)).containsExactly("3 NONE http", "0 UNREAD modbus");
    }

    @Test
    void aSubscriberDoesNotStandInForAPlc() {
        use("modbus", "opcua");
        for (long offset = 1; offset <= 2; offset++) {
            handovers.decided(part(offset, null, Reason.NONE));
            handovers.announced(part(offset, "opcua", Reason.NONE));
        }
        assertThat(settled(DEADLINE)).isEmpty();

        handovers.taken(part(1, "modbus", Reason.LATE));
        assertThat(settled(LONG_AFTER)).containsExactly("0 LATE modbus", "0 UNREAD modbus");
    }

    @Test
    void aSubscriberIsTheGateWhereNoPlcTakesResults() {
        use("opcua");
        handovers.shown(part(1, "opcua", Reason.LATE));
        handovers.announced(part(1, "opcua", Reason.NONE));
        assertThat(settled(0)).containsExactly("3 NONE opcua");

        use("modbus");
        handovers.announced(part(2, "opcua", Reason.NONE));
        assertThat(settled(LONG_AFTER)).containsExactly("3 NONE opcua");
    }

    @Test
    void oneLookDoesNotMakeAGateOfALink() {
        use("modbus", "mqtt");
        handovers.shown(part(1, "modbus", Reason.NONE));
        handovers.decided(Records.with(part(2, null, Reason.NONE), "givenAt", 1L));
        handovers.taken(part(2, "mqtt", Reason.NONE));

        assertThat(settled(LONG_AFTER)).endsWith("3 NONE mqtt");
    }

    @Test
    void theFirstOfTwoPlcsHolds() {
        use("modbus", "opcua");
        handovers.taken(part(1, "opcua", Reason.NONE));
        handovers.taken(part(1, "modbus", Reason.LATE));

        assertThat(settled(0)).containsExactly("3 NONE opcua");
    }

    @Test
    void theFlatTopicDoesNotStandInForMqtt() {
        use("decisions", "mqtt");
        for (long offset = 1; offset <= 2; offset++) {
            handovers.decided(part(offset, null, Reason.NONE));
            handovers.taken(part(offset, "decisions", Reason.NONE));
        }
        handovers.taken(part(1, "mqtt", Reason.NONE));

        assertThat(settled(0)).containsExactly("3 NONE mqtt");
        assertThat(settled(LONG_AFTER)).containsExactly("0 UNREAD mqtt");
    }

    @Test
    void aPartWaitsOnlyForRequestsThatBeganBeforeIt() {
        use("http");
        Runnable first = handovers.asking(0);
        handovers.decided(part(1, null, Reason.NONE));
        handovers.decided(part(2, null, Reason.NONE));
        assertThat(settled(LONG_AFTER)).isEmpty();

        handovers.taken(part(1, "http", Reason.LATE));
        first.run();
        var unused = handovers.asking(1);
        assertThat(settled(BRIEF_GRACE_MS)).containsExactly("0 LATE http", "3 NONE null");
    }

    @Test
    void aRejectIsSettledAtOnceAndKeepsItsReason() {
        use("mqtt");
        handovers.decided(part(1, null, Reason.REJECTED));

        assertThat(settled(0)).containsExactly("0 REJECTED mqtt");
    }

    @Test
    void aFailedWriteIsRepeatedUnlessAnotherInstanceHasRecordedThePart() {
        handovers.decided(part(1, null, Reason.NONE));
        handovers.decided(part(2, null, Reason.NONE));
        List<Given> written = handovers.settle(0, true);
        handovers.recorded(written.get(0).key());
        handovers.unsettle(written);

        assertThat(handovers.settle(0, true)).containsExactly(written.get(1));
    }
}
