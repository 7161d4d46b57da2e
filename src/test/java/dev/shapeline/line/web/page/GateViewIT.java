package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Given;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import java.util.List;
import org.junit.jupiter.api.Test;

@Slow
class GateViewIT {
    @Test
    void aMatchedPartThatWasLateShowsAsTurnedAway() {
        try (StagedLine line = new StagedLine(0, "", false);
                Browser browser = Browser.chromium()) {
            line.teach(List.of(Samples.ELL));
            Shape query = Samples.seen(Samples.ELL, "q");
            Answer answer =
                    new Answer("q", Verdict.MATCHED, "ell", null, null, List.of(), null, null, Answer.ALGORITHM);
            line.page.answered(StagedLine.event(answer.in("day", 3), query), query, null, 900);
            browser.open(line.url(), 1400);
            browser.awaitTexts("#focus .bin, #latest small", "For bin 3", "For bin 3");

            Given late = new Given("q", null, null, "ell", "day", 0, 3, Given.Reason.LATE, "modbus", 0, 0, 0, 1, 2);
            line.given.put(late.key(), late);
            browser.awaitTexts("#focus .bin, #latest small", "Bin 0: late", "Bin 0: late");
            browser.awaitTexts(
                    "#sorted, #turned-away, #bins .name", "0", "1 turned away, 1 of them good", "Bin 0: late");
            assertThat(browser.console()).noneMatch(said -> said.contains("TypeError"));
        }
    }
}
