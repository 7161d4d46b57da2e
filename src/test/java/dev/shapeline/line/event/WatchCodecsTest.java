package dev.shapeline.line.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.testing.MemoryRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WatchCodecsTest {
    private static final Instant TIME = FullEvents.TIME;
    private static final Alert ALERT = new Alert(
            "k",
            Alert.Kind.DRIFT,
            "plate",
            "left",
            "Pärt 7",
            TIME,
            TIME.plusSeconds(9),
            "why",
            "bore",
            1.0,
            2.0,
            "UP",
            "hole 1",
            3.0,
            4.0,
            "e",
            TIME.plusSeconds(4));

    static List<FullEvents.Kind<?>> kinds() {
        Statistics.Quantity bore = new Statistics.Quantity("bore", 9, 1, 2, 3, 4, 5.0, 6.0, 7.0, 8.0);
        Map<String, Long> counts = Map.of("MATCHED", 5_000_000_000L);
        return List.of(
                new FullEvents.Kind<>("alert", Codecs.ALERT, ALERT),
                new FullEvents.Kind<>(
                        "statistics",
                        Codecs.STATISTICS,
                        new Statistics(
                                "plate", null, TIME, TIME.plusSeconds(60), counts, Map.of(), bore, List.of(bore))),
                new FullEvents.Kind<>(
                        "totals",
                        Codecs.TOTALS,
                        new Totals(
                                TIME,
                                TIME.plusSeconds(1),
                                counts,
                                Map.of("FLAW", 1L),
                                Map.of("a", 2L),
                                Map.of("b", 3L),
                                new Totals.Gate(Map.of("0", 4L), Map.of("LATE", 4L), 4))),
                new FullEvents.Kind<>(
                        "given",
                        Codecs.GIVEN,
                        new Given(
                                "a",
                                "81",
                                "left",
                                "plate",
                                "monday",
                                0,
                                3,
                                Given.Reason.LATE,
                                "modbus",
                                1,
                                2,
                                3,
                                4,
                                5)),
                new FullEvents.Kind<>(
                        "unknown-group",
                        Codecs.UNKNOWN_GROUP,
                        new UnknownGroup(
                                "g1-2",
                                3,
                                TIME,
                                TIME.plusSeconds(1),
                                List.of("a", "b"),
                                List.of(new UnknownGroup.Sample("b", 1, 2, 3)),
                                "plate",
                                "FLAW",
                                FullEvents.SHAPE.outline(),
                                FullEvents.SHAPE.holes(),
                                1.0)));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void anEventComesBackWhole(FullEvents.Kind<?> kind) {
        MemoryRegistry registry = new MemoryRegistry();
        assertThat(new EventReader<>(kind.codec(), registry).read(kind.write(registry)))
                .isEqualTo(kind.event());
    }

    @Test
    void aFlatAlertHasOnlyValuesOfJson() {
        assertThat(ALERT.flat())
                .containsEntry("kind", "DRIFT")
                .containsEntry("raisedAt", "2026-03-01T06:00:00.123456Z")
                .containsEntry("x", 3.0)
                .containsEntry("active", false)
                .hasSize(Codecs.ALERT.schema().getFields().size() + 1);
    }
}
