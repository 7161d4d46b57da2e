package dev.shapeline.line.web.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.watch.WatchView;
import dev.shapeline.render.svg.Overlay;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The watch's windows as charts: an overview of the whole line, or all that is known of one label and camera. */
final class Trends {
    /** How many labels, the busiest, have their deviation in the overview. */
    private static final int IN_OVERVIEW = 10;

    /** No camera is the empty name. */
    private record Series(String label, String camera) {
        String title() {
            return camera.isEmpty() ? label : label + " (" + camera + ")";
        }
    }

    private final WatchView watch;
    private final Gallery gallery;
    private final Map<Series, List<Statistics>> windows =
            new TreeMap<>(Comparator.comparing(Series::label).thenComparing(Series::camera));

    Trends(WatchView watch, Gallery gallery) {
        this.watch = watch;
        this.gallery = gallery;
        for (Statistics window : watch.windows()) {
            if (window.label() != null) {
                windows.computeIfAbsent(
                                new Series(window.label(), requireNonNullElse(window.camera(), "")),
                                series -> new ArrayList<>())
                        .add(window);
            }
        }
        windows.values().forEach(list -> list.sort(Comparator.comparing(Statistics::start)));
    }

    /** Writes the series that there are, and the charts of one; or the overview, when there is no such series. */
    void describe(String label, String camera, ObjectNode node) {
        ArrayNode all = node.putArray("series");
        windows.keySet()
                .forEach(one -> all.addObject()
                        .put("label", one.label())
                        .put("camera", one.camera())
                        .put("title", one.title()));
        ArrayNode charts = node.putArray("charts");
        Series chosen = new Series(label, camera);
        List<Statistics> own = windows.get(chosen);
        if (own == null) {
            overview(charts);
            return;
        }
        deviation(chosen, own, charts);
        Map<String, Map<Instant, Statistics.Quantity>> measures = new LinkedHashMap<>();
        own.forEach(window -> window.measures()
                .forEach(measure -> measures.computeIfAbsent(measure.name(), name -> new TreeMap<>())
                        .put(window.end(), measure)));
        measures.forEach((name, values) -> quantity(name, unit(chosen, name), values, charts));
        counts(
                own.stream()
                        .map(window -> new WatchView.TrendPoint(window.start(), window.end(), window.verdicts()))
                        .toList(),
                charts);
    }

    private void overview(ArrayNode charts) {
        Instant now = Instant.now();
        counts(watch.trend().stream().filter(point -> point.isComplete(now)).toList(), charts);
        // They keep the order of their names, so that no chart changes its place with every window.
        Map<Series, Long> parts = new HashMap<>();
        windows.forEach((series, list) -> parts.put(
                series,
                list.stream().mapToLong(window -> parts(window.verdicts())).sum()));
        List<Series> busiest = windows.keySet().stream()
                .sorted(Comparator.comparing(series -> -parts.getOrDefault(series, 0L)))
                .limit(IN_OVERVIEW)
                .toList();
        windows.forEach((series, list) -> {
            if (busiest.contains(series)) {
                deviation(series, list, charts);
            }
        });
    }

    private void deviation(Series series, List<Statistics> list, ArrayNode charts) {
        Map<Instant, Statistics.Quantity> values = new TreeMap<>();
        for (Statistics window : list) {
            if (window.deviation() != null) {
                values.put(window.end(), window.deviation());
            }
        }
        String unit = gallery.entries().stream()
                .filter(entry -> entry.label().equals(series.label()))
                .findFirst()
                .map(entry -> Overlay.unit(entry.shape()))
                .orElse("");
        if (!values.isEmpty()) {
            quantity("Deviation of " + series.title(), unit, values, charts);
        }
    }

    private String unit(Series series, String measure) {
        return gallery.entries().stream()
                .filter(entry -> entry.label().equals(series.label()))
                .flatMap(entry -> Revision.measure(entry.shape(), measure).stream()
                        .map(one -> one.kind().isLength() ? Overlay.unit(entry.shape()) : "°"))
                .findFirst()
                .orElse("");
    }

    private static void quantity(
            String title, String unit, Map<Instant, Statistics.Quantity> values, ArrayNode charts) {
        ArrayNode points = chart(title, unit, charts);
        values.forEach((end, one) -> points.addObject()
                .put("time", end.toEpochMilli())
                .put("value", one.mean())
                .put("spread", one.spread())
                .put("min", one.min())
                .put("max", one.max())
                // A window of an earlier release has only the overall figure, under the other's name.
                .put("ppk", one.ppk() == null ? one.cpk() : one.ppk())
                .put("cpk", one.ppk() == null ? null : one.cpk()));
    }

    private static void counts(List<WatchView.TrendPoint> trend, ArrayNode charts) {
        if (trend.isEmpty()) {
            return;
        }
        ArrayNode rate = chart("Parts a minute", "", charts);
        ArrayNode rejects = chart("Turned away", " %", charts);
        for (WatchView.TrendPoint window : trend) {
            double parts = (double) parts(window.verdicts());
            double minutes = Duration.between(window.start(), window.end()).toMillis() / 60_000.0;
            double matched = (double) window.verdicts().getOrDefault(Verdict.MATCHED.name(), 0L);
            rate.addObject().put("time", window.end().toEpochMilli()).put("value", parts / minutes);
            rejects.addObject().put("time", window.end().toEpochMilli()).put("value", 100 * (parts - matched) / parts);
        }
    }

    private static ArrayNode chart(String title, String unit, ArrayNode charts) {
        return charts.addObject().put("title", title).put("unit", unit).putArray("points");
    }

    private static long parts(Map<String, Long> verdicts) {
        return verdicts.values().stream().mapToLong(Long::longValue).sum();
    }
}
