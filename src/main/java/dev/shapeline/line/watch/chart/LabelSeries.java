package dev.shapeline.line.watch.chart;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.control.RejectChart;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything about one label at one camera. Stored. */
final class LabelSeries {
    /** When its last part arrived, by the watch's clock. */
    long heard;

    private @Nullable String label;
    private @Nullable String camera;
    private @Nullable OpenWindow window;
    private long closedUntil;
    private DriftCharts drift = new DriftCharts();
    private RejectChart rejects = RejectChart.START;
    private final RaisedAlerts alerts = new RaisedAlerts();

    /** A part that comes after its window has closed counts in the next, so that no window is written twice. */
    void count(AnsweredPart part, long windowMs, Optional<Revision> then, Consumer<Statistics> out) {
        label = part.label();
        camera = part.camera();
        if (window != null && part.time() >= window.end) {
            closeWindow(out);
        }
        if (window == null) {
            long time = Math.max(closedUntil, part.time());
            window = new OpenWindow();
            window.start = Math.max(closedUntil, time - time % windowMs);
            window.end = time - time % windowMs + windowMs;
        }
        window.add(part, then);
    }

    /** Flawed parts and relatives say nothing of the tool, so only those with a sound outline are charted. */
    void chartDrift(AnsweredPart part, Revision then, LineRecords records, Consumer<Alert> out) {
        AnsweredPart.Fitted fitted = part.fitted();
        if (fitted == null) {
            return;
        }
        int basis = Objects.hash(then.digest(requireNonNull(part.label()), part.camera()), part.method());
        if (basis != drift.basis) {
            drift.close(part.time(), out);
            drift = new DriftCharts();
            drift.basis = basis;
        }
        if (part.verdict() == Verdict.MATCHED || part.cause() == Cause.MEASURE) {
            drift.add(part, fitted, then, records, out);
        }
    }

    /** While the whole camera has the alert, {@code known}, no label repeats it. */
    void chartRejects(AnsweredPart part, boolean known, Consumer<Alert> out) {
        if (part.label() != null) {
            rejects = rejects.next(part.verdict() != Verdict.MATCHED);
            alerts.follow(
                    "rejects",
                    rejects.signals() && (!known || alerts.holds("rejects")),
                    RaisedAlerts.Level.of(rejects),
                    () -> Alerts.rejects(part, part.label(), rejects),
                    part.time(),
                    out);
        }
    }

    /** Closes a window that no later part has closed, and says whether it did. */
    boolean closeIfOver(long now, long started, Consumer<Statistics> out) {
        boolean over = window != null
                && now - Math.max(window.end, Math.max(heard, started))
                        >= Statistics.graceMs(window.end - window.start);
        if (over) {
            closeWindow(out);
        }
        return over;
    }

    boolean hasAlerts() {
        return drift.hasAlerts() || !alerts.isEmpty();
    }

    /** No part can clear the alerts of a label that has been removed. Says whether this was one. */
    boolean clearIfRemoved(Revision gallery, long now, Consumer<Alert> out) {
        boolean removed =
                label != null && hasAlerts() && gallery.sortedAs(label).isEmpty();
        if (removed) {
            restartCharts(now, out);
        }
        return removed;
    }

    /** Before it is forgotten. */
    void close(long now, Consumer<Statistics> windows, Consumer<Alert> out) {
        closeWindow(windows);
        restartCharts(now, out);
    }

    private void restartCharts(long now, Consumer<Alert> out) {
        drift.close(now, out);
        alerts.clearAll(now, out);
        drift = new DriftCharts();
        rejects = RejectChart.START;
    }

    private void closeWindow(Consumer<Statistics> out) {
        if (window != null) {
            out.accept(window.event(label, camera));
            closedUntil = window.end;
            window = null;
        }
    }
}
