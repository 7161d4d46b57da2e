package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.gather.Gathering;
import dev.shapeline.core.part.gather.Gatherings;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.CarriedHeaders;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the records of the part topic from replayed contours, with the contours' own times as its clock. For one thread. */
public final class ReplayedParts {
    private final Consumer<MatchEvent> parts;
    private final Gatherings gatherings = new Gatherings(this::decided);
    private @Nullable MatchEvent latest;

    /** A replayed contour, and its sighting unless it is a part by itself. Any thread may make it. */
    public record Seen(
            MatchEvent event,
            long time,
            boolean resent,
            @Nullable Sighting sighting) {
        public static Seen of(Replayed one) {
            Pipeline pipeline = one.pipeline();
            ConsumerRecord<byte[], byte[]> stored = one.stored();
            Sighting sighting = Sighting.of(
                    pipeline,
                    () -> pipeline.rectify(one.shape(), null),
                    one.shape(),
                    pipeline.binned(one.answer(), one.shape()),
                    new Sighting.Place(stored.partition(), stored.offset(), stored.timestamp()));
            return new Seen(one.event(), stored.timestamp(), CarriedHeaders.isResent(stored), sighting);
        }
    }

    public ReplayedParts(Consumer<MatchEvent> parts) {
        this.parts = parts;
    }

    /** Takes the contours in the order of their times. */
    public void add(Seen contour) {
        gatherings.advance(contour.time() - 1, any -> false);
        latest = contour.event();
        if (contour.sighting() == null) {
            parts.accept(contour.event());
        } else if (!contour.resent()) {
            gatherings.see(contour.sighting(), contour.time());
        }
    }

    /** Decides the parts that are still open. */
    public void end() {
        gatherings.timeOut();
    }

    private void decided(Joined part, Gathering by) {
        MatchEvent last = requireNonNull(latest);
        parts.accept(MatchEvent.of(part, last.source().topic(), by.revision(), last.settings()));
    }
}
