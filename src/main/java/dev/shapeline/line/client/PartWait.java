package dev.shapeline.line.client;

import dev.shapeline.core.part.Part;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends contours and waits for their parts. A contour's own answer will not do where it is only one view of a station's. */
public final class PartWait implements Outcomes.Listener {
    /** The line's parts of several views, since before the sending. One may come before the answers to its contours. */
    private final List<Outcome> joined = new ArrayList<>();

    private final CompletableFuture<List<Outcome>> parts = new CompletableFuture<>();
    private @Nullable List<Outcome> replies;

    private PartWait() {}

    /**
     * The outcome of each part, in the order of the contours. Throws {@link ClusterException} when patience runs out.
     *
     * @param asking does what may block while the brokers are away
     */
    public static List<Outcome> of(LineClient line, List<Contour> contours, Duration patience, Executor asking) {
        PartWait wait = new PartWait();
        asking.execute(() -> wait.send(line, contours, patience));
        return within(patience, wait.parts);
    }

    /** Something that a part's decision has to wait for. Throws {@link ClusterException} when patience runs out. */
    public static <T> T within(Duration patience, CompletableFuture<T> needed) {
        try {
            return Cluster.get(needed.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS), "no decision");
        } catch (ClusterException e) {
            throw e.isFor(TimeoutException.class)
                    ? new ClusterException("no decision within " + patience.toMillis() + " ms: turn the part away")
                    : e;
        }
    }

    private void send(LineClient line, List<Contour> contours, Duration patience) {
        if (parts.isDone()) {
            return;
        }
        try {
            Outcomes outcomes = line.outcomes();
            Sender.Sending sending = line.sender().begin();
            outcomes.listen(this);
            var unused = parts.whenComplete((came, fault) -> outcomes.stopListening(this));
            List<Integer> all = IntStream.range(0, contours.size()).boxed().toList();
            var unusedToo = outcomes.expect(sending, all, patience).thenAccept(this::answered);
            all.forEach(i -> sending.send(contours.get(i), i, parts::completeExceptionally));
        } catch (RuntimeException e) {
            parts.completeExceptionally(e);
        }
    }

    private synchronized void answered(List<Outcome> all) {
        replies = all;
        settle();
    }

    @Override
    public synchronized void add(Outcome outcome) {
        if (outcome.event() != null && outcome.event().part() != null) {
            joined.add(outcome);
            settle();
        }
    }

    @Override
    public void tick() {}

    private void settle() {
        if (replies == null) {
            return;
        }
        Map<List<?>, List<Source>> views = replies.stream()
                .map(Outcome::event)
                .filter(event -> event != null && event.viewOf() != null)
                .collect(Collectors.groupingBy(
                        PartWait::occasion, Collectors.mapping(MatchEvent::source, Collectors.toList())));
        List<Outcome> found = new ArrayList<>();
        for (Outcome reply : replies) {
            MatchEvent event = reply.event();
            List<Source> fellows = event == null ? null : views.get(occasion(event));
            Outcome part = fellows == null
                    ? reply
                    : joined.stream()
                            .filter(one -> restsOn(one.event(), fellows))
                            .findFirst()
                            .orElse(null);
            if (part == null) {
                return;
            }
            found.add(part);
        }
        parts.complete(found.stream().distinct().toList());
    }

    private static List<?> occasion(MatchEvent view) {
        return Arrays.asList(view.viewOf(), view.capture().trigger());
    }

    private static boolean restsOn(@Nullable MatchEvent decided, List<Source> views) {
        Part part = decided == null ? null : decided.part();
        return decided != null
                && part != null
                && views.stream()
                        .anyMatch(view -> view.equals(decided.source())
                                || part.sightings().stream()
                                        .anyMatch(seen -> seen.partition() == view.partition()
                                                && seen.offset() == view.offset()));
    }
}
