package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.answer.Verdict;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Holds every field of every profile's answers to a stored recording. After a change that is meant to move them, run
 * {@code mvn test -Dtest=GoldenRecordingTest -Dgolden.update}, and raise the algorithm's version if the last one has
 * been released.
 */
class GoldenRecordingTest {
    private static final Path GOLDEN = Path.of("src/test/resources/dev/shapeline/study/replay/golden.avro");

    /** Far below any change of method, and above the rounding in which two processors may differ. */
    private static final Comparator<Double> CLOSE =
            (a, b) -> Math.abs(a - b) <= 1e-7 * Math.max(1, Math.abs(a)) ? 0 : Double.compare(a, b);

    @Test
    void everyFieldIsAsRecorded() {
        if (System.getProperty("golden.update") != null) {
            Recorder.save(new GoldenShift().answered(), GOLDEN, Run.quiet(1));
        }
        List<Replayed> replayed =
                Shift.asRecorded(new Recording(GOLDEN, Range.ALL)).replayed();

        assertThat(replayed).map(one -> one.answer().verdict()).contains(Verdict.values());
        for (Replayed one : replayed) {
            assertThat(one.event())
                    .as("%s with %s", one.answer().id(), one.event().settings())
                    .usingRecursiveComparison()
                    .withComparatorForType(CLOSE, Double.class)
                    .withEqualsForFields(Object::equals, "attributes")
                    .isEqualTo(requireNonNull(one.recorded()));
        }
    }
}
