package dev.shapeline.line.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.Given.Reason;
import dev.shapeline.line.event.Totals;
import dev.shapeline.testing.Samples;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GateTotalsTest {
    @AutoClose
    private final WatchRig line = new WatchRig();

    private long offset;

    private void give(int parts, Reason reason, @Nullable String link) {
        for (int i = 0; i < parts; i++) {
            long now = line.now().toEpochMilli();
            int bin = reason == Reason.NONE ? 3 : 0;
            Given part = new Given(
                    "p", null, null, "ell", "day", bin, 3, reason, link, 0, offset++, now - 2_500, now - 500, now);
            line.write(part);
            line.write(part.unreadBy("opcua", now));
        }
        line.settled();
    }

    @Test
    void theFirstRecordOfEachPartIsCounted() {
        line.send(Samples.ELL);
        assertThat(line.settled().totals().gate()).isNull();

        give(3, Reason.NONE, "modbus");
        give(2, Reason.LATE, "modbus");
        give(1, Reason.REJECTED, "modbus");

        assertThat(line.totals().gate())
                .isEqualTo(new Totals.Gate(Map.of("3", 3L, "0", 3L), Map.of("LATE", 2L, "REJECTED", 1L), 2));
        assertThat(line.alerts()).isEmpty();
    }

    @Test
    void aRunOfGoodPartsWithoutABinIsOneAlertThatEndsWithIt() {
        give(20, Reason.NO_RECIPE, null);
        give(20, Reason.RECIPE, "modbus");
        assertThat(line.alerts()).isEmpty();

        give(20, Reason.LATE, "modbus");
        assertThat(line.alertRecords()).singleElement().satisfies(alert -> {
            assertThat(alert.kind()).isEqualTo(Alert.Kind.WITHHELD);
            assertThat(alert.message()).contains("2500 ms old", "2000 ms", "deadline.ms");
        });
        give(5, Reason.NONE, "modbus");
        give(1, Reason.LATE, "modbus");
        assertThat(line.alerts()).noneMatch(Alert::active);

        give(4, Reason.NOT_IN_RECIPE, "modbus");
        assertThat(line.alerts())
                .anyMatch(alert -> alert.active() && alert.message().contains("day lacks ell"));
        line.pass(60);
        assertThat(line.alerts()).hasSize(2).noneMatch(Alert::active);
    }
}
