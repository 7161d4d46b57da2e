package dev.shapeline.line.watch;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the watch has written, as it stands now, in bounded memory. Safe to share between threads. */
public final class WatchOutputs {
    /** A day of the default windows. */
    private static final int TREND_POINTS = 1_440;

    /** About 10 MB. */
    private static final int MOST_WINDOWS = 10_000;

    private static final int MOST_CLEARED = 10_000;

    private final TreeMap<Instant, WatchView.TrendPoint> trend = new TreeMap<>();
    private final Deque<Statistics> windows = new ArrayDeque<>();
    private final Map<String, Alert> active = new LinkedHashMap<>();
    private final Deque<Alert> cleared = new ArrayDeque<>();
    private final Map<String, UnknownGroup> groups = new TreeMap<>();
    private @Nullable Totals totals;

    /** Reads a line's alerts, oldest first. */
    public static List<Alert> alertsOf(Cluster cluster, Consumer<String> warnings) {
        return read(cluster, WatchOutputs::alertTail, warnings).alerts();
    }

    /** Reads a line's groups, largest first. */
    public static List<UnknownGroup> groupsOf(Cluster cluster, Consumer<String> warnings) {
        return read(cluster, WatchOutputs::groupTail, warnings).groups();
    }

    private static WatchOutputs read(
            Cluster cluster, BiFunction<WatchOutputs, Cluster, TopicTail<?>> open, Consumer<String> warnings) {
        WatchOutputs outputs = new WatchOutputs();
        cluster.partitions(cluster.topics().matches().name());
        if (!cluster.topicNames()
                .containsAll(List.of(
                        cluster.topics().alerts().name(),
                        cluster.topics().unknowns().name()))) {
            warnings.accept(
                    "no watch has run on this line yet, or you may not read its topics: see watch.enabled, and the service's log");
            return outputs;
        }
        try (TopicTail<?> tail = open.apply(outputs, cluster)) {
            tail.catchUp();
        }
        return outputs;
    }

    TopicTail<Alert> alertTail(Cluster cluster) {
        return new TopicTail<>(cluster, cluster.topics().alerts(), Instant.EPOCH, this::putAlert);
    }

    TopicTail<UnknownGroup> groupTail(Cluster cluster) {
        return new TopicTail<>(cluster, cluster.topics().unknowns(), Instant.EPOCH, this::putGroup);
    }

    TopicTail<Totals> totalsTail(Cluster cluster) {
        return new TopicTail<>(cluster, cluster.topics().totals(), Instant.EPOCH, (key, latest) -> putTotals(latest));
    }

    TopicTail<Statistics> windowTail(Cluster cluster) {
        Instant since = Instant.now()
                .minus(cluster.settings().millis(Setting.WATCH_WINDOW_MS).multipliedBy(TREND_POINTS));
        return new TopicTail<>(cluster, cluster.topics().statistics(), since, (key, window) -> putWindow(window));
    }

    synchronized void putAlert(String key, @Nullable Alert alert) {
        if (alert != null && alert.active()) {
            active.put(key, alert);
            return;
        }
        active.remove(key);
        if (alert != null) {
            append(cleared, alert, MOST_CLEARED);
        }
    }

    synchronized void putGroup(String name, @Nullable UnknownGroup group) {
        groups.compute(name, (any, old) -> group);
    }

    synchronized void putTotals(@Nullable Totals latest) {
        totals = latest;
    }

    synchronized void putWindow(@Nullable Statistics window) {
        if (window == null) {
            return;
        }
        append(windows, window, MOST_WINDOWS);
        Map<String, Long> verdicts = new TreeMap<>(window.verdicts());
        WatchView.TrendPoint before = trend.get(window.start());
        if (before != null) {
            before.verdicts().forEach((verdict, count) -> verdicts.merge(verdict, count, Long::sum));
        }
        trend.put(window.start(), new WatchView.TrendPoint(window.start(), window.end(), verdicts));
        if (trend.size() > TREND_POINTS) {
            trend.pollFirstEntry();
        }
    }

    private static <T> void append(Deque<T> latest, T item, int most) {
        latest.addLast(item);
        if (latest.size() > most) {
            latest.removeFirst();
        }
    }

    synchronized Optional<Totals> totals() {
        return Optional.ofNullable(totals);
    }

    synchronized List<WatchView.TrendPoint> trend() {
        return List.copyOf(trend.values());
    }

    synchronized List<Statistics> windows() {
        return List.copyOf(windows);
    }

    synchronized List<Alert> activeAlerts() {
        return List.copyOf(active.values());
    }

    synchronized List<Alert> alerts() {
        return Stream.concat(cleared.stream(), active.values().stream())
                .sorted(Comparator.comparing(Alert::raisedAt))
                .toList();
    }

    synchronized List<UnknownGroup> groups() {
        return groups.values().stream()
                .sorted(Comparator.comparingLong(group -> -group.count()))
                .toList();
    }
}
