package dev.shapeline.core.part.gather;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs the {@link Gatherings} on files. Those have no times, so a part waits until the input ends. For one thread. */
public final class OfflineParts {
    private static final int CONTOURS_BETWEEN_SWEEPS = 256;

    private final Pipeline pipeline;
    private final Gatherings gatherings;

    /** By their running numbers. */
    private final Map<Long, Shape> contours = new HashMap<>();

    private final Set<String> told = new HashSet<>();
    private long count;

    /** Hears of each part. */
    public interface Decisions {
        /** During the call, {@code contours} gives the contour of each of the part's sightings. */
        void decided(Joined part, Function<Part.Seen, Shape> contours);
    }

    /** {@code troubles} hears once of each trouble of a followed camera, but for its loss, which its reader reports. */
    public OfflineParts(Pipeline pipeline, Decisions decisions, Consumer<String> troubles) {
        this.pipeline = pipeline;
        gatherings = new Gatherings(new Gatherings.Listener() {
            @Override
            public void decided(Joined part, Gathering by) {
                decisions.decided(part, seen -> requireNonNull(contours.get(seen.offset())));
            }

            @Override
            public void changed(String key, Gathering gathering, boolean seen) {
                gathering.follower().filter(follower -> !follower.isLost()).stream()
                        .flatMap(follower -> follower.troubles().stream())
                        .map(trouble -> gathering.whole().isEmpty() ? trouble : gathering.whole() + ": " + trouble)
                        .filter(told::add)
                        .forEach(troubles);
            }
        });
    }

    /** Takes the next contour for which {@link Sighting#wholeOf} is not null, with the pipeline's answer. */
    public void see(Shape contour, Answer answer) {
        contours.put(count, contour);
        Sighting.Place place = new Sighting.Place(0, count++, 0);
        gatherings.see(
                requireNonNull(Sighting.of(pipeline, () -> pipeline.rectify(contour, null), contour, answer, place)),
                0);
        if (count % CONTOURS_BETWEEN_SWEEPS == 0) {
            contours.keySet().retainAll(gatherings.held().collect(Collectors.toSet()));
        }
    }

    /** Decides all that is still open. */
    public void end() {
        gatherings.end();
    }
}
