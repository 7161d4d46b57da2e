package dev.shapeline.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.input.json.RecordMessage;
import dev.shapeline.input.source.InputException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A part's trigger and time, wherever a sender has put them. */
class CapturesTest {
    private static final String TIME = "2026-03-02T08:15:30Z";

    private static String filled(String text) {
        return text.replace("P", "[[0,0],[9,0],[0,9]]").replace("NOW", TIME).replace('/', '\n');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.jsonl | {"points": P, "capturedAt": "NOW", "attributes": {"trigger": 81}}
            a.jsonl | {"trigger": 81, "points": P, "attributes": {"captured_at": "NOW"}}
            a.jsonl | {"points": P, "attributes": {"Trigger": "81", "capturedAt": "NOW"}, "trigger": "81"}
            a.json  | [{"points": P, "trigger": 81, "capturedAt": "NOW"}]
            a.json  | {"shapes": [{"id": "a", "points": P}], "trigger": 81, "captured_at": "NOW"}
            a.json  | {"contours": [P], "attributes": {"trigger": 81}, "capturedAt": "NOW"}
            a.csv   | x,y,Trigger,captured_at/0,0,81,NOW/9,0,,/0,9,,
            """)
    void bothAreRead(String name, String content) {
        Capture capture = new Reading().one(name, filled(content)).capture();

        assertThat(capture.trigger()).isEqualTo("81");
        assertThat(capture.capturedAt()).isEqualTo(Instant.parse(TIME));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.jsonl | {"points": P, "trigger": 1, "attributes": {"trigger": 2}}  | two triggers
            a.jsonl | {"points": P, "captured_at": "NOW"}                        | is spelled "capturedAt"
            a.jsonl | {"points": P, "Trigger": 1}                                | is spelled "trigger"
            a.jsonl | {"points": P, "attributes": {"captured_at": 1772439330}}   | a time with its zone
            a.csv   | x,y,capturedAt/0,0,8:15/9,0,/0,9,                          | a time with its zone
            """)
    void whatCannotBeUsedIsRefused(String name, String content, String cause) {
        assertThatThrownBy(() -> new Reading().text(name, filled(content)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id": {"a": 1}, "points": P, "attributes": {"trigger": "81"}}     | 81
            {"points": P, "attributes": {"trigger": 81, "lot": [1, 2]}}        | 81
            {"points": P, "attributes": {"lot": {"a": 1}, "trigger": 81}}      | 81
            {"points": P, "points": P, "trigger": 81}                          | 81
            {"capturedAt": 5, "points": P, "attributes": {"trigger": "81"}}    | 81
            {"points": [[0, nan]], "attributes": {"trigger": 81}}              | 81
            {"attributes": {"trigger": "81"}, "points": [[0, 0], [1            | 81
            {"points": P, "attributes": {"trigger": 8                          |
            {"points": P, "attributes": {"trigger": "8                         |
            """)
    void aBadRecordKeepsAWholeTrigger(String content, @Nullable String trigger) {
        RecordMessage message = new RecordMessage(filled(content).getBytes(UTF_8), "id");

        assertThatThrownBy(message::shape).isInstanceOf(InputException.class);
        assertThat(message.capture().trigger()).isEqualTo(trigger);
    }
}
