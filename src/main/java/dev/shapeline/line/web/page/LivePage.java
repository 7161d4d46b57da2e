package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.plant.link.GateView;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.render.svg.PartPicture;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What the page knows of this instance. Stream threads leave counts and references here, in a bounded amount of memory.
 * Browsers poll, and all drawing happens on the HTTP threads, which hold nothing that a stream thread waits for.
 */
public final class LivePage implements Observer {
    static final int LATEST = 8;
    static final int REJECTS = 12;

    private record Unanswered(long count, long time, String reason) {}

    private final long started = System.currentTimeMillis();
    private final long startedNanos = System.nanoTime();
    private final AtomicLong parts = new AtomicLong();
    private final RecentParts latest = new RecentParts(LATEST);
    private final RecentParts rejects = new RecentParts(REJECTS);
    private final RecentViews views = new RecentViews();
    private final BinCounts counts = new BinCounts();
    private final RecentLoad load = new RecentLoad();
    private final AtomicLong deadLetters = new AtomicLong();
    private volatile @Nullable Unanswered unanswered;
    private volatile @Nullable Pipeline pipeline;
    private volatile @Nullable GateView gate;

    /** Says where to learn what the parts were really given. */
    public void follow(GateView given) {
        gate = given;
    }

    Optional<Totals.Gate> gateTotals() {
        return Optional.ofNullable(gate).map(GateView::totals);
    }

    @Override
    public void answered(MatchEvent event, Shape query, @Nullable Shape entry, long latencyMicros) {
        if (event.viewOf() == null) {
            add(event, query, entry, List.of(), latencyMicros);
        } else {
            views.add(event, query);
        }
    }

    @Override
    public void decided(MatchEvent part, long latencyMicros) {
        Gallery gallery = pipeline().map(Pipeline::gallery).orElse(Gallery.EMPTY);
        List<PartPicture.View> seen = PartPicture.views(
                part.part(),
                views::contour,
                id -> Optional.ofNullable(gallery.entry(id))
                        .map(Specimen::shape)
                        .orElse(null));
        add(
                part,
                seen.isEmpty() ? null : seen.get(0).contour(),
                part.answer().firstEntry(gallery),
                seen,
                latencyMicros);
    }

    private void add(
            MatchEvent event,
            @Nullable Shape query,
            @Nullable Shape entry,
            List<PartPicture.View> seen,
            long latencyMicros) {
        RecentPart part =
                new RecentPart(parts.incrementAndGet(), System.currentTimeMillis(), query, event, entry, seen);
        boolean rejected = event.answer().verdict() != Verdict.MATCHED;
        latest.add(part);
        if (rejected) {
            rejects.add(part);
        }
        counts.add(event.answer(), part.number());
        load.add(second(), latencyMicros, rejected);
    }

    @Override
    public void deadLetter(String reason) {
        unanswered = new Unanswered(deadLetters.incrementAndGet(), System.currentTimeMillis(), reason);
    }

    @Override
    public void galleryChanged(Pipeline inForce) {
        pipeline = inForce;
    }

    /** The one that parts now meet. Empty until the gallery is restored. */
    Optional<Pipeline> pipeline() {
        return Optional.ofNullable(pipeline);
    }

    void frames(ArrayNode list) {
        views.frames(list);
    }

    AnswerTotals counts() {
        return counts.since(started);
    }

    /** Writes the load, the gallery in brief and the recent parts. Of those that the browser has, it gives only the keys. */
    void describe(List<String> have, ObjectNode node) {
        node.put("started", started).put("now", System.currentTimeMillis()).put("frames", views.hasFrames());
        load.describe(second(), node);
        pipeline().map(GalleryPages::of).ifPresent(pages -> pages.describe(node.putObject("gallery")));
        Unanswered last = unanswered;
        if (last != null) {
            node.putObject("unanswered")
                    .put("count", last.count())
                    .put("time", last.time())
                    .put("reason", last.reason());
        }
        latest.newestFirst().stream().findFirst().ifPresent(part -> node.put("lastPart", part.time()));
        ObjectNode fresh = node.putObject("parts");
        ObjectNode bins = node.putObject("given");
        list(latest, node.putArray("latest"), have, fresh, bins);
        list(rejects, node.putArray("rejects"), have, fresh, bins);
    }

    private void list(RecentParts recent, ArrayNode keys, List<String> have, ObjectNode fresh, ObjectNode bins) {
        for (RecentPart part : recent.newestFirst()) {
            // The start time keeps a browser from taking a part of the last run for one of this.
            String key = started + "-" + part.number();
            keys.add(key);
            Optional<Given.Result> given =
                    Optional.ofNullable(gate).flatMap(view -> view.recent(Given.Key.of(part.event())));
            given.ifPresent(result -> RecentPart.describeGiven(result, bins.putObject(key)));
            if (!have.contains(key) && !fresh.has(key)) {
                part.describe(given.orElse(null), fresh.putObject(key));
            }
        }
    }

    private long second() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startedNanos);
    }
}
