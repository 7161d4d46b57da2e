package dev.shapeline.line.watch.chart;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.control.DriftChart;
import dev.shapeline.core.control.LeastSpread;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The control charts of one label and camera, for as long as its entries, the calibration and the settings stay. Stored. */
final class DriftCharts {
    /** The fewest parts that can raise an alert, so the latest of this many all have the change. */
    private static final int COMPARED = 7;

    /** Without a limit, a deviation must grow by this share of itself to matter. */
    private static final double UNLIMITED_SHIFT = 0.05;

    private record Placed(UnknownGroup.Sample where, String entryId, Pose pose) {}

    int basis;
    private DriftChart largest = DriftChart.START;
    private DriftChart rms = DriftChart.START;
    private final Map<String, DriftChart> measures = new TreeMap<>();
    private final List<Placed> first = new ArrayList<>();
    private final List<Placed> latest = new ArrayList<>();
    private final RaisedAlerts alerts = new RaisedAlerts();

    void add(AnsweredPart part, AnsweredPart.Fitted fitted, Revision then, LineRecords records, Consumer<Alert> out) {
        Placed placed = new Placed(part.sample(), fitted.entryId(), fitted.pose());
        (first.size() < COMPARED ? first : latest).add(placed);
        if (latest.size() > COMPARED) {
            latest.remove(0);
        }
        largest = next(largest, fitted.deviation(), fitted.tolerance(), LeastSpread.DEVIATION);
        rms = next(rms, fitted.rms(), fitted.tolerance(), LeastSpread.RMS);
        boolean onlyRms = largest.direction() == 0;
        alerts.follow(
                "deviation",
                !onlyRms || rms.direction() != 0,
                RaisedAlerts.Level.of(largest, leastSpread(largest, fitted.tolerance(), LeastSpread.DEVIATION)),
                () -> Alerts.deviation(
                        part,
                        largest,
                        onlyRms ? rms : null,
                        then.entry(fitted.entryId()).orElse(null),
                        place(fitted.entryId(), then, records)),
                part.time(),
                out);

        for (Measurement one : fitted.measurements()) {
            double value = requireNonNull(one.value());
            Optional<Measure> measure = then.measure(fitted.entryId(), one.name());
            double leastSpread = LeastSpread.of(
                    measure.map(Measure::min).orElse(null),
                    measure.map(Measure::max).orElse(null),
                    value);
            DriftChart chart =
                    measures.getOrDefault(one.name(), DriftChart.START).next(value, leastSpread);
            measures.put(one.name(), chart);
            alerts.follow(
                    "measure " + one.name(),
                    chart.direction() != 0,
                    RaisedAlerts.Level.of(chart, leastSpread),
                    () -> Alerts.measure(
                            part,
                            one.name(),
                            chart,
                            then.owner(fitted.entryId(), one.name())
                                    .flatMap(then::corrected)
                                    .orElse(null)),
                    part.time(),
                    out);
        }
    }

    boolean hasAlerts() {
        return !alerts.isEmpty();
    }

    /** Ends its alerts. */
    void close(long time, Consumer<Alert> out) {
        alerts.clearAll(time, out);
    }

    private static DriftChart next(DriftChart chart, double deviation, @Nullable Double limit, double leastSpread) {
        return chart.nextUpwards(limit == null ? deviation : deviation / limit, leastSpread(chart, limit, leastSpread));
    }

    private static double leastSpread(DriftChart chart, @Nullable Double limit, double ofLimit) {
        return limit == null
                ? Math.max(Double.MIN_NORMAL, UNLIMITED_SHIFT * chart.baseline().mean())
                : ofLimit;
    }

    private @Nullable DriftPlace place(String entryId, Revision then, LineRecords records) {
        try {
            return then.entry(entryId)
                    .flatMap(entry ->
                            DriftPlace.of(entry, laid(first, entryId, records), laid(latest, entryId, records)))
                    .orElse(null);
        } catch (UnusableShapeException notThatPart) {
            return null;
        }
    }

    private static List<DriftPlace.Laid> laid(List<Placed> parts, String entryId, LineRecords records) {
        return parts.stream()
                .filter(one -> one.entryId().equals(entryId))
                .flatMap(one -> records.corrected(one.where()).stream()
                        .map(shape -> new DriftPlace.Laid(shape, one.pose().toSimilarity())))
                .toList();
    }
}
