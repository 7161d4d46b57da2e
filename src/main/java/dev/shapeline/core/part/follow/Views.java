package dev.shapeline.core.part.follow;

import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.follow.Glimpse.Thing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of one part that is not decided yet. Frames from one place count once, however long the belt stands. */
final class Views {
    /** A part that crosses the field has up to 60. One that goes to and fro is settled by so many, and then gains only bad ones. */
    static final int MOST = 96;

    List<View> all = new ArrayList<>();

    /** The most that was seen of it, while it has no view: its largest piece, or its place in a heap. */
    @Nullable
    View glance;

    /** For how many frames it has stood. */
    int stood;

    /** Whether its good views differ, as when it turns or the camera looks at its side. */
    boolean changing;

    /** Whether the part has been decided as good. Only its bad views are then kept, for what they say of the glass. */
    boolean passed;

    boolean rolls;
    boolean shaded;

    private double glanceArea;
    private boolean glanceWhole;
    private @Nullable Blob firstGood;

    /** How far a part must move for another view: past a speck that lay on its edge. */
    static double spacing(Field field) {
        return Math.max(8, field.diagonal() / 60);
    }

    /** What is kept of it once it is decided. */
    Views after(boolean good) {
        Views after = new Views();
        after.passed = good;
        after.shaded = shaded;
        return after;
    }

    /** One that has its answer. */
    Optional<View> any() {
        return Stream.concat(all.stream(), Stream.ofNullable(glance))
                .filter(view -> view.answer() != null)
                .findFirst();
    }

    void add(Thing thing, long frame, Field field) {
        View view = View.of(thing, frame);
        if (view.bad() ? all.size() >= 2 * MOST : passed || all.size() >= MOST) {
            return;
        }
        if (!thing.whole() || thing.touching() || thing.answer().verdict() == Verdict.INVALID) {
            if (!passed
                    && all.isEmpty()
                    && (thing.whole() || (!glanceWhole && thing.blob().area() >= glanceArea))) {
                glance = view;
                glanceArea = thing.blob().area();
                glanceWhole = thing.whole();
            }
            return;
        }
        glance = null;
        shaded |= thing.shaded();
        if (!view.bad()) {
            firstGood = firstGood == null ? thing.blob() : firstGood;
            changing |= !thing.blob().repeats(firstGood);
            rolls |= thing.blob().rolls();
        }
        View earlier = all.stream()
                .filter(one -> one.kind() == view.kind()
                        && Objects.equals(one.label(), view.label())
                        && one.place().distance(view.centre()) < spacing(field))
                .findFirst()
                .orElse(null);
        boolean standing = !all.isEmpty() && all.get(all.size() - 1).centre().distance(view.centre()) < 0.3;
        stood = standing ? stood + 1 : 0;
        if (earlier != null && view.bad()) {
            return;
        }
        all.remove(earlier);
        all.replaceAll(one -> view.standsFor(one) ? one.with(one.place(), null) : one);
        all.add(view.with((earlier == null ? view : earlier).place(), passed ? null : view.answer()));
    }
}
