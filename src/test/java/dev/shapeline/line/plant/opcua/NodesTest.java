package dev.shapeline.line.plant.opcua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.line.client.SampleOutcomes;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.support.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodesTest {
    private static Object value(Decision decision, String name) {
        return ResultFields.ALL.stream()
                .filter(field -> field.name().equals(name))
                .findAny()
                .orElseThrow()
                .getter()
                .apply(new ResultFields(decision));
    }

    @Test
    void aLateResultHasNoPlace() {
        Decision placed = Records.with(SampleOutcomes.matched(Map.of(), null).decision(0), "worldX", 12.5);

        assertThat(value(placed, "WorldX")).isEqualTo(12.5);
        assertThat(value(Records.with(placed, "late", true), "WorldX")).isEqualTo(Double.NaN);
    }

    @Test
    void measurementsAreTwoArraysInOneOrder() {
        Decision plain = SampleOutcomes.matched(Map.of(), null).decision(0);
        Decision measured = Records.with(plain, "measurements", "{\"width\":12,\"bore\":null,\"angle\":0.5}");

        assertThat(value(measured, "MeasureNames")).isEqualTo(new String[] {"width", "bore", "angle"});
        assertThat(value(measured, "MeasureValues")).isEqualTo(new Double[] {12.0, Double.NaN, 0.5});
        assertThat(value(plain, "MeasureValues")).isEqualTo(new Double[0]);
    }

    @Test
    void theManualNamesEveryVariableBesideThoseOfTheFlatRecord() throws IOException {
        assertThat(Files.readString(Path.of("docs/reference/links.md")))
                .contains(Snapshot.VARIABLES.stream()
                        .map(Field::path)
                        .filter(path -> !path.startsWith("Result/"))
                        .map(path -> "`" + path + "`")
                        .toList());
    }

    @Test
    void anAddressThatOthersCanReachNeedsALogin() {
        for (String host : new String[] {"0.0.0.0", "::", "192.0.2.1"}) {
            Settings open = Settings.defaults().with(Map.of("opcua.host", host), "test");
            Settings named = open.with(Map.of("opcua.username", "line"), "test");

            assertThatThrownBy(() -> new Endpoints(open)).hasMessageContaining("needs a login");
            assertThatThrownBy(() -> new Endpoints(named)).hasMessageContaining("opcua.password");
            assertThat(new Endpoints(named.with(Map.of("opcua.password", "sesame"), "test")).isSecured())
                    .isTrue();
        }
        assertThat(new Endpoints(Settings.defaults()).isSecured()).isFalse();
    }
}
