package dev.shapeline.line.watch;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The view of a running {@link Watch}. */
final class LiveView implements WatchView {
    private static final Duration SEARCH = Duration.ofSeconds(5);

    private volatile WatchOutputs outputs = new WatchOutputs();
    private volatile boolean loaded;
    private volatile @Nullable Cluster cluster;

    void connect(Cluster reached) {
        cluster = reached;
    }

    /** Shows outputs that have been read to their ends. */
    void show(WatchOutputs read) {
        outputs = read;
        loaded = true;
    }

    @Override
    public boolean isLoaded() {
        return loaded;
    }

    @Override
    public Optional<Totals> totals() {
        return outputs.totals();
    }

    @Override
    public List<TrendPoint> trend() {
        return outputs.trend();
    }

    @Override
    public List<Statistics> windows() {
        return outputs.windows();
    }

    @Override
    public List<Alert> alerts() {
        return outputs.alerts();
    }

    @Override
    public List<UnknownGroup> groups() {
        return outputs.groups();
    }

    /** One at a time, so that the page's visitors can take no more than one core. */
    @Override
    public synchronized FoundParts find(String idOrTrigger, int most) {
        return PartSearch.find(cluster(), idOrTrigger, most, SEARCH);
    }

    private Cluster cluster() {
        Cluster reached = cluster;
        if (reached == null) {
            throw new ClusterException("the line is still starting");
        }
        return reached;
    }
}
