package dev.shapeline.cli;

import static dev.shapeline.testing.Samples.ELL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.service.Service;
import dev.shapeline.testing.TestLine;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A stored line whose entries have no scale meets parts that have one. */
class ResizeIT {
    private final TestLine line = new TestLine();

    @AfterEach
    void close() {
        line.close();
    }

    private String run(int status, Object... arguments) {
        return Commands.run(status, line.command(arguments));
    }

    @Test
    void theLineSaysWhyItSortsNothingAndOneCommandMendsIt() {
        line.teach(List.of(ELL));
        Service service = line.serve();
        Shape part = ELL.withId("part").withLabel(null).withMmPerUnit(0.5);

        assertThat(line.ask(List.of(part)).get(0).answer().cause()).isEqualTo(Cause.NO_SCALE);
        assertThat(service.sizeTrouble().orElseThrow()).contains("part got no bin", "gallery resize");
        assertThat(run(1, "gallery", "resize")).contains("give one of");
        assertThat(run(0, "gallery", "resize", "--mm-per-unit", "0.5")).contains("scale 1 entry");

        assertThat(line.ask(List.of(part, part.withId("large").withMmPerUnit(0.6))))
                .map(event -> event.answer().cause())
                .containsExactly(null, Cause.WRONG_SIZE);
        assertThat(service.sizeTrouble()).isEmpty();

        run(0, "gallery", "resize", "ell", "--any-size");
        assertThat(line.ask(List.of(part.withId("free").withMmPerUnit(0.6)))
                        .get(0)
                        .answer()
                        .label())
                .isEqualTo("ell");
    }
}
