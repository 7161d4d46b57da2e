package dev.shapeline.line.watch.chart;

import dev.shapeline.core.control.RejectChart;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.watch.store.AnsweredPart;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rejects and the pace of one camera. Stored. */
final class CameraSeries {
    /** A camera that has given fewer parts was only tried out, and has no pace. */
    private static final int FEWEST = 20;

    /** Of parts that come at random, one in 500 million comes this many usual gaps late. */
    private static final double GAPS = 20;

    /** The usual gap is that of about this many parts. */
    private static final int MEMORY = 200;

    /** When its last part arrived, by the watch's clock. */
    long heard;

    private @Nullable String camera;
    private String lastId = "";
    private long lastTime;
    private int parts;
    private double usualGapMs;
    private RejectChart rejects = RejectChart.START;
    private final RaisedAlerts alerts = new RaisedAlerts();

    void add(AnsweredPart part, long leastSilenceMs, Consumer<Alert> out) {
        camera = part.camera();
        if (parts > 0) {
            // A weekend counts as a short silence, or it would hide the next ones.
            double gap = Math.max(0, Math.min((double) (part.time() - lastTime), limit(leastSilenceMs)));
            usualGapMs += (gap - usualGapMs) / parts;
        }
        parts = Math.min(MEMORY, parts + 1);
        lastId = part.id();
        lastTime = part.time();
        alerts.clear("silent", part.time(), out);
        rejects = rejects.next(part.verdict() != Verdict.MATCHED);
        alerts.follow(
                "rejects",
                rejects.signals(),
                RaisedAlerts.Level.of(rejects),
                () -> Alerts.rejects(part, null, rejects),
                part.time(),
                out);
    }

    boolean rejectsTooMany() {
        return rejects.signals();
    }

    /** Raises the alert if it is due, and says whether it did. The time before the watch started is no silence. */
    boolean noticeSilence(long now, long started, long leastSilenceMs, Consumer<Alert> out) {
        boolean due = leastSilenceMs > 0
                && parts >= FEWEST
                && !alerts.holds("silent")
                && (double) (now - Math.max(heard, started)) >= limit(leastSilenceMs);
        if (due) {
            alerts.raise(
                    "silent", Alerts.silent(camera, lastId, now, usualGapMs / 1e3, (double) (now - heard) / 1e3), out);
        }
        return due;
    }

    /** Before it is forgotten. */
    void close(long now, Consumer<Alert> out) {
        alerts.clearAll(now, out);
    }

    private double limit(long leastSilenceMs) {
        return Math.max((double) leastSilenceMs, GAPS * usualGapMs);
    }
}
