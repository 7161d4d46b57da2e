package dev.shapeline.core.part;

import dev.shapeline.core.gallery.Station;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the views that have one {@link View#key}, part after part, since a trigger's number is used again. It reads no clock:
 * its caller says when the wait is over. It is stored by its fields. Use it from one thread.
 *
 * <p>No view may join another part's. So a view that comes after its part has been given up is told from the next part's where
 * that can be done, and otherwise that part gets bin 0.
 */
public final class Meeting {
    /** For this long after a part's first view, or four of the station's waits, a camera that it lacked may still be late. */
    private static final long LATE_MS = 60_000;

    /** The open part's first contour from each camera, in the order in which they came. */
    private final List<View> views = new ArrayList<>();

    /** How many contours of each of those photos have come. */
    private final Map<String, Integer> contours = new TreeMap<>();

    /** The cameras whose view in {@link #views} may be a late one of an earlier part. */
    private final Set<String> suspects = new TreeSet<>();

    /** The cameras that a decided part has lacked, with the time of its first view. */
    private final Map<String, Long> owed = new TreeMap<>();

    /** Up to this time the trigger stands for several parts at once. */
    private long crowdedUntil = Long.MIN_VALUE;

    /** How long a meeting that has no open part is worth keeping. */
    public static long memoryMs(Station station) {
        return Math.max(LATE_MS, 4 * station.withinMs());
    }

    /** Takes a view, and returns the parts that it decides. */
    public List<Joined> see(View view) {
        if (view.trigger() == null) {
            return List.of(new Joining(List.of(view))
                    .refuse("the camera " + view.camera() + " belongs to the station " + view.name()
                            + ", and its contour has no trigger"
                            + (view.capture().trigger() == null ? "" : " that can be counted back")));
        }
        List<Joined> decided = new ArrayList<>();
        long within = view.station().withinMs();
        String camera = view.camera();
        if (isOpen()
                && (view.time() > since() + within
                        || !view.station().equals(views.get(0).station()))) {
            decided.addAll(close());
        }
        owed.values().removeIf(since -> view.time() > since + memoryMs(view.station()));
        View present = viewOf(camera);
        Long debt = owed.get(camera);
        if (present != null && view.contours() > 1 && !hasCome(camera)) {
            contours.merge(camera, 1, Integer::sum);
        } else if (debt != null && view.time() <= debt + within && view.time() > crowdedUntil) {
            // It was sent in time, and the line was slow. Its part has had its result.
            settle(view);
            return decided;
        } else if (isOpen() && view.time() < since() - within) {
            decided.add(new Joining(List.of(view))
                    .refuse("the view of the camera " + camera
                            + " was held up, and the trigger has been used again since"));
            return decided;
        } else {
            if (present != null && suspects.remove(camera)) {
                views.remove(present);
                owed.remove(camera);
            } else if (present != null) {
                crowdedUntil = view.time() + within;
                decided.addAll(close());
            } else if (debt != null
                    && view.time() > crowdedUntil
                    && (!isOpen() || suspects.size() == views.size() || view.time() <= debt + 2 * within)) {
                suspects.add(camera);
            }
            crowdedUntil = view.time() <= crowdedUntil ? Math.max(crowdedUntil, view.time() + within) : crowdedUntil;
            views.add(view);
            contours.put(camera, 1);
        }
        // A suspect waits the time out, for the view that would show it to be another part's.
        if (suspects.isEmpty() && lacking().isEmpty()) {
            decided.addAll(close());
        }
        return decided;
    }

    /** Whether a part waits for views. */
    public boolean isOpen() {
        return !views.isEmpty();
    }

    /** The view with which the open part began to wait. */
    public Optional<View> opener() {
        return views.stream().findFirst();
    }

    /** Ends the wait. Late views of a part that has had its result decide nothing. */
    public List<Joined> close() {
        return isOpen() ? close(this::decide) : List.of();
    }

    private List<Joined> close(Function<List<String>, Joined> decision) {
        List<String> lacking = lacking();
        boolean onlyLate = suspects.size() == views.size() && !lacking.isEmpty();
        List<Joined> decided = onlyLate ? List.of() : List.of(decision.apply(lacking));
        long since = since();
        views.forEach(this::settle);
        if (!onlyLate) {
            lacking.forEach(camera -> owed.put(camera, since));
        }
        views.clear();
        contours.clear();
        suspects.clear();
        return decided;
    }

    /** Gives the open part bin 0, after a call has failed. */
    public List<Joined> giveUp() {
        return isOpen() ? close(lacking -> new Joining(views).refuse("its views could not be joined")) : List.of();
    }

    /** The views that a later decision may show. */
    public Stream<View> held() {
        return views.stream();
    }

    private Joined decide(List<String> lacking) {
        View opener = views.get(0);
        long within = opener.station().withinMs();
        // The sure views lead, so that the part has the same source whether or not a suspect is replaced.
        Joining joining = new Joining(views.stream()
                .sorted(Comparator.comparing(view -> suspects.contains(view.camera())))
                .toList());
        if (since() <= crowdedUntil) {
            return joining.refuse(
                    "the trigger " + opener.trigger() + " was used again within " + within + " ms, so the views of "
                            + String.join(" and ", opener.station().cameras()) + " cannot be paired");
        }
        if (!lacking.isEmpty()) {
            return joining.refuse("no view came in time from the camera " + String.join(" or ", lacking));
        }
        Long debt = owed.get(opener.camera());
        return suspects.contains(opener.camera()) && debt != null && opener.time() <= debt + 2 * within
                ? joining.refuse("the view of the camera " + opener.camera() + " may be a late one of the part before")
                : joining.decide();
    }

    /** A photo of several contours stays owed, since more of them may follow. */
    private void settle(View view) {
        if (view.contours() == 1) {
            owed.remove(view.camera());
        }
    }

    private List<String> lacking() {
        return views.get(0).station().cameras().stream()
                .filter(camera -> !hasCome(camera))
                .toList();
    }

    private boolean hasCome(String camera) {
        View view = viewOf(camera);
        return view != null && contours.getOrDefault(camera, 0) >= view.contours();
    }

    private @Nullable View viewOf(String camera) {
        return views.stream()
                .filter(view -> view.camera().equals(camera))
                .findFirst()
                .orElse(null);
    }

    private long since() {
        return views.stream().mapToLong(View::time).min().orElseThrow();
    }
}
