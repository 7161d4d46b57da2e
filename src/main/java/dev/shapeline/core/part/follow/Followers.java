package dev.shapeline.core.part.follow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Follows the parts of every camera in memory, as the line does in its store. For one thread. */
public final class Followers {
    private static final int CONTOURS_BETWEEN_SWEEPS = 256;

    private final Map<String, Follower> byCamera = new LinkedHashMap<>();
    private final Map<Long, Shape> contours = new HashMap<>();
    private final Set<String> told = new HashSet<>();
    private final BiConsumer<Followed, Shape> decisions;
    private final Consumer<String> troubles;
    private long count;

    /** {@code decisions} gets each with the contour whose answer it has, and {@code troubles} hears of each once. */
    public Followers(BiConsumer<Followed, Shape> decisions, Consumer<String> troubles) {
        this.decisions = decisions;
        this.troubles = troubles;
    }

    /** Takes the next contour of a frame, with the answer that a gallery has given it. */
    public void see(Shape contour, Answer answer, Gallery gallery) {
        String camera = Recipes.cameraOf(contour);
        Follower follower = byCamera.computeIfAbsent(requireNonNullElse(camera, ""), any -> new Follower());
        contours.put(count, contour);
        hand(follower.see(Glimpse.of(contour, answer, gallery, Part.Seen.of(camera, 0, count++, answer))));
        // Whoever reads a camera has said already that it is lost.
        if (contour.capture().lost() == null) {
            tell(requireNonNullElse(camera, ""), follower);
        }
        if (count % CONTOURS_BETWEEN_SWEEPS == 0) {
            contours.keySet()
                    .retainAll(byCamera.values().stream()
                            .flatMap(Follower::held)
                            .map(Part.Seen::offset)
                            .collect(Collectors.toSet()));
        }
    }

    /** Decides all that is still in view. */
    public void end() {
        byCamera.forEach((camera, follower) -> {
            hand(follower.end());
            tell(camera, follower);
        });
    }

    private void hand(List<Followed> decided) {
        decided.forEach(one -> decisions.accept(
                one, requireNonNull(contours.get(one.part().sightings().get(0).offset()))));
    }

    private void tell(String camera, Follower follower) {
        follower.troubles().stream()
                .map(trouble -> camera.isEmpty() ? trouble : camera + ": " + trouble)
                .filter(told::add)
                .forEach(troubles);
    }
}
