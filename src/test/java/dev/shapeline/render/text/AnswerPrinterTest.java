package dev.shapeline.render.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnswerPrinterTest {
    private static final Fit FIT = new Fit(
            new Pose(2, 30.04, 1, 2, true, 6),
            new Deviation(0.1 + 0.2, 0.1, 3, 4),
            List.of(new Correspondence(1, 2, 3, 4)),
            0.5,
            null,
            new Point(5, 6),
            false,
            List.of(),
            List.of(),
            null);
    private static final Answer MATCHED = new Answer(
            "q",
            Verdict.MATCHED,
            "nut",
            null,
            null,
            List.of(new Candidate("e", "nut", Double.NaN)),
            null,
            FIT,
            Answer.ALGORITHM);

    private static String print(AnswerPrinter.Format format, Answer... answers) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        AnswerPrinter printer = new AnswerPrinter(format, new PrintStream(bytes, false, StandardCharsets.US_ASCII));
        for (Answer answer : answers) {
            printer.print(answer, Map.of("offset", List.of(7)));
        }
        printer.flush();
        return bytes.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aTableHasARowForEachMemberOfAHeap() {
        Heap heap = new Heap(
                List.of(
                        new Member(Verdict.MATCHED, "nut", null, null, "e", FIT, 0),
                        new Member(Verdict.OUT_OF_TOLERANCE, "gear", Cause.FLAW, "chipped", "g", FIT, 0)),
                0);
        Answer touching = new Answer(
                        "q",
                        Verdict.UNKNOWN,
                        null,
                        Cause.TOUCHING,
                        "two touch",
                        MATCHED.candidates(),
                        null,
                        FIT,
                        Answer.ALGORITHM)
                .of(heap);
        assertThat(print(AnswerPrinter.Format.TABLE, touching))
                .containsPattern("q +UNKNOWN.*two touch\nq#1 +MATCHED +nut.*\nq#2 +OUT_OF_TOLERANCE +gear.*chipped");
    }

    @Test
    void jsonHasEveryFieldAndEveryDigit() {
        assertThat(print(AnswerPrinter.Format.JSONL, MATCHED)).isEqualTo("""
                {"id":"q","verdict":"MATCHED","label":"nut","cause":null,"reason":null,"bin":0,"recipe":null,\
                "candidates":[{"entryId":"e","label":"nut","distance":null}],"runnerUp":null,\
                "pose":{"scale":2.0,"rotationDeg":30.04,"tx":1.0,"ty":2.0,"mirrored":true,"symmetry":6},\
                "deviation":{"max":0.30000000000000004,"rms":0.1,"x":3.0,"y":4.0},"tolerance":0.5,"seen":null,\
                "pickPoint":[5.0,6.0],"sizeChecked":false,"flaws":[],"measurements":[],"world":null,\
                "correspondences":[[1.0,2.0,3.0,4.0]],"members":[],"unexplained":null,\
                "algorithm":5,"offset":[7]}
                """);
    }

    @Test
    void theTableLinesUpAndDisarmsControlCharacters() {
        Answer invalid = Answer.refusal("caf\u00e9\u001b[2J", Verdict.INVALID, Cause.UNUSABLE, "clipped");
        assertThat(print(AnswerPrinter.Format.TABLE, MATCHED, invalid).lines())
                .containsExactly(
                        "ID             VERDICT           LABEL         DEVIATION       ANGLE   NOTE",
                        "q              MATCHED           nut           0.3 / 0.5       30.0    flipped",
                        "caf\u00e9\\u001b[2J  INVALID           -             -               -       clipped");
    }

    @Test
    void aClosedOutputIsAFailure() {
        PrintStream closed = new PrintStream(new ByteArrayOutputStream(), false, StandardCharsets.UTF_8);
        closed.close();
        AnswerPrinter printer = new AnswerPrinter(AnswerPrinter.Format.JSONL, closed);
        printer.print(MATCHED, Map.of());
        assertThatThrownBy(printer::flush).hasMessageContaining("closed or full");
    }
}
