package dev.shapeline.line.plant.gate;

import dev.shapeline.line.client.SendMark;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Brings outcomes back to the senders who wait for them. Safe on any thread. */
public final class Replies {
    private final Map<SendMark, CompletableFuture<Outcome>> awaited = new ConcurrentHashMap<>();

    /**
     * The outcomes of the contours that will be marked with a tag and these indexes, in their order. It fails with a
     * {@link TimeoutException} when one takes longer than {@code patience}.
     */
    public CompletableFuture<List<Outcome>> expect(String tag, List<Integer> indexes, Duration patience) {
        List<SendMark> marks =
                indexes.stream().map(index -> new SendMark(tag, index)).toList();
        List<CompletableFuture<Outcome>> each = marks.stream()
                .map(mark -> awaited.computeIfAbsent(mark, first -> new CompletableFuture<>()))
                .toList();
        return CompletableFuture.allOf(each.toArray(CompletableFuture<?>[]::new))
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((all, fault) -> marks.forEach(awaited::remove))
                .thenApply(all -> each.stream().map(CompletableFuture::join).toList());
    }

    void accept(SendMark mark, Outcome outcome) {
        CompletableFuture<Outcome> reply = awaited.get(mark);
        if (reply != null) {
            reply.complete(outcome);
        }
    }
}
