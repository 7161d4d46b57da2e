package dev.shapeline.api;

import static dev.shapeline.api.Outlines.CHIPPED;
import static dev.shapeline.api.Outlines.ELL;
import static dev.shapeline.api.Outlines.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LineTestKitTest {
    private final List<Decision> streamed = new ArrayList<>();

    @AutoClose
    private final LineTestKit kit = LineTestKit.running(
            Map.of("deadline.ms", "500"),
            (line, builder) -> LineStreams.decisions(line, builder).foreach((key, decision) -> streamed.add(decision)));

    @BeforeEach
    void teach() {
        kit.apply(Outlines.TEACH);
    }

    @Test
    void eachPartHasOneDecisionEvenWhenResultsComeAgain() {
        kit.send(ELL.withTrigger("7"), CHIPPED, WEDGE);
        kit.repeatResults();

        assertThat(streamed).extracting(Decision::bin).containsExactly(3, 0, 4);
        assertThat(streamed).extracting(Decision::key).doesNotHaveDuplicates();
        assertThat(streamed.get(0).answer().trigger()).contains("7");
        assertThat(kit.decisions()).extracting(Decision::bin).containsExactly(3, 0, 4);
        assertThat(kit.decisions()).isEmpty();
    }

    @Test
    void aDecisionThatIsKeptPastItsDeadlineTurnsItsPartAway() {
        kit.send(ELL);
        Decision kept = streamed.get(0);

        kit.advance(Duration.ofMillis(500));
        assertThat(kept.bin()).isEqualTo(3);
        assertThat(kept.label()).contains("ell");
        assertThat(kept.expiresAt()).isEqualTo(kit.now());

        kit.advance(Duration.ofMillis(1));
        assertThat(kept.bin()).isZero();
        assertThat(kept.label()).isEmpty();
        assertThat(kept.decidedBin()).isEqualTo(3);
    }

    @Test
    void aDecisionThatHasBeenThroughASerdeIsLate() {
        kit.send(ELL);
        Serde<Decision> serde = kit.line().parts().serde();

        Decision read =
                serde.deserializer().deserialize("mine", serde.serializer().serialize("mine", streamed.get(0)));

        assertThat(read.bin()).isZero();
        assertThat(read.key()).isEqualTo(streamed.get(0).key());
        assertThat(read.answer().toJson()).isEqualTo(streamed.get(0).answer().toJson());
        assertThatThrownBy(() -> serde.deserializer().deserialize("mine", new byte[3]))
                .isInstanceOf(SerializationException.class);
    }

    @Test
    void typedEventsGoInAndComeOut() {
        EventTopic<Outline> contours = kit.line().contours();

        kit.driver()
                .createInputTopic(
                        contours.name(),
                        new ByteArraySerializer(),
                        contours.serde().serializer())
                .pipeInput(new byte[1], WEDGE.withAttribute("lot", "a7"), kit.now());

        Answer answer = answers().get(0);
        assertThat(answer.matchedLabel()).contains("wedge");
        assertThat(answer.attributes()).containsEntry("lot", "a7");
    }

    @Test
    void aDeadLetterIsAPartThatIsTurnedAway() {
        kit.driver()
                .createInputTopic(kit.line().contours().name(), new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(new byte[1], new byte[3], kit.now());

        assertThat(streamed).singleElement().satisfies(decision -> {
            assertThat(decision.bin()).isZero();
            assertThat(decision.answer().verdict()).isEqualTo(Verdict.INVALID);
            assertThat(decision.answer().cause()).contains("UNDECODABLE");
        });
    }

    @Test
    void aStationsPartIsDecidedOnceAndNoViewHasALabel() {
        kit.apply(Change.forget("ell", "wedge").then(Outlines.STATION));

        kit.send(ELL.withCamera("top").withTrigger("1"));
        assertThat(streamed).isEmpty();
        kit.send(WEDGE.withCamera("side").withTrigger("1"));
        assertThat(streamed).extracting(Decision::bin, Decision::views).containsExactly(tuple(3, 2));

        kit.send(ELL.withCamera("top").withTrigger("2"));
        kit.advance(Duration.ofMinutes(2));
        kit.repeatResults();
        assertThat(streamed).extracting(Decision::decidedBin).containsExactly(3, 0);
        assertThat(streamed.get(1).answer().cause()).contains("MISSING_VIEW");
        assertThat(answers())
                .hasSize(3)
                .allMatch(view -> view.isOneView() && view.matchedLabel().isEmpty());
    }

    @Test
    void aFollowedPartIsDecidedOnce() {
        for (Outline frame : Outlines.film()) {
            kit.send(frame.withCapturedAt(kit.now()));
            kit.advance(Duration.ofMillis(40));
        }
        kit.advance(Duration.ofMinutes(1));
        kit.repeatResults();

        assertThat(streamed).extracting(Decision::decidedBin).containsExactly(3);
    }

    private List<Answer> answers() {
        EventTopic<Answer> matches = kit.line().matches();
        return kit.driver()
                .createOutputTopic(
                        matches.name(),
                        new ByteArrayDeserializer(),
                        matches.serde().deserializer())
                .readValuesToList();
    }

    @Test
    void aChangeSaysWhatItTakesAndHoldsForTheNextPart() {
        Change.Applied applied = kit.apply(Change.forget("ell"));
        kit.send(ELL);

        assertThat(applied.losses()).anyMatch(loss -> loss.contains("ell"));
        assertThat(streamed.get(0).bin()).isZero();
        assertThat(streamed.get(0).answer().galleryRevision()).isEqualTo(applied.revision());
    }
}
