package dev.shapeline.line.watch;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.line.event.Alert;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** The watch's meters. All but {@code watch.up} are of the whole line, and so the same on every instance. */
final class WatchMetrics {
    private final MultiGauge bySubject;
    private volatile List<Alert> active = List.of();
    private volatile int groups;

    WatchMetrics(MeterRegistry meters, BooleanSupplier up) {
        Gauge.builder("shapeline.watch.up", () -> up.getAsBoolean() ? 1 : 0)
                .description("0 while the watch of this instance has a trouble")
                .register(meters);
        Gauge.builder("shapeline.unknown.groups", () -> groups)
                .description("Groups of alike parts that were turned away")
                .register(meters);
        for (Alert.Kind kind : List.of(Alert.Kind.DRIFT, Alert.Kind.REJECTS, Alert.Kind.SILENT, Alert.Kind.WITHHELD)) {
            Gauge.builder(
                            "shapeline.alerts.active",
                            () -> active.stream()
                                    .filter(alert -> alert.kind() == kind)
                                    .count())
                    .tag("kind", kind.name())
                    .description("Alerts that hold")
                    .register(meters);
        }
        bySubject = MultiGauge.builder("shapeline.alert.active")
                .description("Alerts that hold for one label and camera")
                .register(meters);
    }

    void update(WatchOutputs outputs) {
        groups = outputs.groups().size();
        List<Alert> now = outputs.activeAlerts();
        if (!now.equals(active)) {
            active = now;
            Map<Tags, Long> counts = now.stream()
                    .collect(Collectors.groupingBy(
                            alert -> Tags.of(
                                    "kind",
                                    alert.kind().name(),
                                    "label",
                                    requireNonNullElse(alert.label(), ""),
                                    "camera",
                                    requireNonNullElse(alert.camera(), "")),
                            Collectors.counting()));
            bySubject.register(
                    counts.entrySet().stream()
                            .<MultiGauge.Row<?>>map(count -> MultiGauge.Row.of(count.getKey(), count.getValue()))
                            .toList(),
                    true);
        }
    }
}
