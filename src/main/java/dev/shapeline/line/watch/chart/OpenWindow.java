package dev.shapeline.line.watch.chart;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.control.Subgroups;
import dev.shapeline.core.control.Summary;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.watch.store.AnsweredPart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The statistics of one label and camera in a window that has not closed. Stored. */
final class OpenWindow {
    private record Gauged(
            Summary values, @Nullable Double min, @Nullable Double max) {}

    long start;
    long end;
    private final VerdictCounts counts = new VerdictCounts();
    private final Map<String, Gauged> measures = new TreeMap<>();
    private final Map<String, Subgroups> measureGroups = new TreeMap<>();
    private Summary deviations = Summary.EMPTY;
    private Summary limits = Summary.EMPTY;
    private Summary shares = Summary.EMPTY;
    private Subgroups shareGroups = Subgroups.EMPTY;

    /** {@code then} gives the limits of the measures. */
    void add(AnsweredPart part, Optional<Revision> then) {
        counts.add(part);
        AnsweredPart.Fitted fitted = part.fitted();
        if (fitted == null) {
            return;
        }
        if (Cause.leavesADeviation(part.cause())) {
            addDeviation(fitted.deviation(), fitted.tolerance());
        }
        for (Measurement one : fitted.measurements()) {
            Optional<Measure> measure = then.flatMap(gallery -> gallery.measure(fitted.entryId(), one.name()));
            double value = requireNonNull(one.value());
            measureGroups.put(one.name(), groupsOf(one.name()).plus(value));
            Gauged before = measures.get(one.name());
            measures.put(
                    one.name(),
                    new Gauged(
                            (before == null ? Summary.EMPTY : before.values()).plus(value),
                            measure.map(Measure::min).orElse(null),
                            measure.map(Measure::max).orElse(null)));
        }
    }

    private void addDeviation(double deviation, @Nullable Double limit) {
        deviations = deviations.plus(deviation);
        if (limit != null) {
            limits = limits.plus(limit);
            shares = shares.plus(deviation / limit);
            shareGroups = shareGroups.plus(deviation / limit);
        }
    }

    private Subgroups groupsOf(String measure) {
        return measureGroups.getOrDefault(measure, Subgroups.EMPTY);
    }

    Statistics event(@Nullable String label, @Nullable String camera) {
        List<Statistics.Quantity> gauged = new ArrayList<>();
        measures.forEach((name, one) -> gauged.add(quantity(
                name,
                one,
                one.values().cpk(groupsOf(name), one.min(), one.max()),
                one.values().ppk(one.min(), one.max()))));
        Gauged deviation = new Gauged(deviations, null, limits.count() == 0 ? null : limits.mean());
        return new Statistics(
                label,
                camera,
                Instant.ofEpochMilli(start),
                Instant.ofEpochMilli(end),
                counts.verdicts(),
                counts.causes(),
                deviations.count() == 0
                        ? null
                        : quantity("deviation", deviation, shares.cpk(shareGroups, null, 1.0), shares.ppk(null, 1.0)),
                gauged);
    }

    private static Statistics.Quantity quantity(String name, Gauged one, @Nullable Double cpk, @Nullable Double ppk) {
        Summary values = one.values();
        return new Statistics.Quantity(
                name,
                values.count(),
                values.mean(),
                values.spread(),
                values.least(),
                values.most(),
                one.min(),
                one.max(),
                cpk,
                ppk);
    }
}
