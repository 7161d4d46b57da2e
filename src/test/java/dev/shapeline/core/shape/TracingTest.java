package dev.shapeline.core.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Ring;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TracingTest {
    private static final Tracing TOP =
            Tracing.by(Tracing.Way.EDGES).withStep(0.4).withCamera("top");
    private static final Tracing SIDE = Tracing.PLAIN.withLitField(true).withCamera("side");

    private static List<Shape> entries(Tracing... tracings) {
        return Stream.of(tracings)
                .map(tracing ->
                        Shape.of("a", "a", Ring.of(0, 0, 9, 0, 0, 9)).withTeaching(Teaching.NONE.withTracing(tracing)))
                .toList();
    }

    @Test
    void eachCameraKeepsItsOwnWay() {
        List<Shape> entries = entries(TOP, TOP, SIDE);
        assertThat(Tracing.of(entries, "top")).isEqualTo(TOP);
        assertThat(Tracing.of(entries, "side")).isEqualTo(SIDE);
        assertThat(Tracing.of(entries, "third")).isNull();
        assertThat(Tracing.of(entries, null)).isNull();
    }

    @Test
    void aNewCameraFollowsTheEntriesThatNameNoneUntilItIsTaught() {
        Tracing unnamed = Tracing.by(Tracing.Way.COLOUR).withStep(0.2);
        assertThat(Tracing.of(entries(TOP, TOP, unnamed), "third")).isEqualTo(unnamed);
        assertThat(Tracing.binding(entries(TOP, TOP, unnamed), "third")).isNull();
    }
}
