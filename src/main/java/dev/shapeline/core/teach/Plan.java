package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.MatchSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;

/** What someone wants changed on a line. Commands, the page and the plant all change a line by one of these. */
public interface Plan {
    /**
     * Works out the steps, and writes nothing.
     *
     * @throws IllegalArgumentException saying why it should not be done
     */
    Change on(Line line);

    /**
     * The line as a plan finds it.
     *
     * @param settings those that it sorts with
     * @param revisions those that it has had, the oldest first
     * @param past gives the gallery at an earlier revision
     */
    record Line(GalleryState gallery, MatchSettings settings, List<Long> revisions, LongFunction<GalleryState> past) {
        /** A gallery that is in no log. */
        public static Line of(GalleryState gallery, MatchSettings settings) {
            return new Line(gallery, settings, List.of(), revision -> {
                throw new IllegalArgumentException("the gallery has no revision " + revision);
            });
        }
    }

    /** Whether the gallery that it leaves owes nothing to the one that it finds. Only such a plan can end a doubt. */
    default boolean replacesAll() {
        return false;
    }

    /** The ids and labels of the only entries that it may change, or whose outlines it reads. Empty if it does not say. */
    default Optional<Set<String>> names() {
        return Optional.empty();
    }

    /** A plan with such {@link #names}. */
    static Plan naming(Set<String> names, Plan plan) {
        return new Plan() {
            @Override
            public Change on(Line line) {
                return plan.on(line);
            }

            @Override
            public Optional<Set<String>> names() {
                return Optional.of(names);
            }
        };
    }

    /**
     * This plan, for someone who made it while looking at a revision.
     *
     * @param seen picks from a gallery what they saw, which must be the same still
     * @param what names that
     */
    default Plan asSeenAt(long revision, Function<GalleryState, ?> seen, String what) {
        return line -> {
            if (revision != line.gallery().revision()
                    && !Objects.equals(seen.apply(line.past().apply(revision)), seen.apply(line.gallery()))) {
                throw new IllegalArgumentException("someone has changed " + what
                        + " since it was opened, and this would undo that: open it again");
            }
            return on(line);
        };
    }

    /** This plan and then another, as one change under this one's note. */
    default Plan then(Plan next) {
        return line -> {
            Change first = on(line);
            Change second =
                    next.on(new Line(first.after(line.gallery()), line.settings(), line.revisions(), line.past()));
            List<GalleryEvent.Step> steps = new ArrayList<>(first.steps());
            steps.addAll(second.steps());
            return new Change(first.note(), steps, first.warnings()).warning(second.warnings());
        };
    }
}
