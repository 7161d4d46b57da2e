package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.inspect.FlipRule;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns a group into a lesson. Nobody has looked at its parts, so beside the rules of every lesson it refuses what would fill a wrong bin. */
public final class GroupTeaching {
    /** A refusal that {@code force} overrules. */
    public static final class Objection extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        Objection(String why) {
            super(why);
        }
    }

    private final LineRecords records;
    private final List<UnknownGroup> groups;

    /** {@code groups} are all of the line. */
    public GroupTeaching(LineRecords records, List<UnknownGroup> groups) {
        this.records = records;
        this.groups = groups;
    }

    /**
     * The plan that teaches a group. It reads the group's parts at once.
     *
     * @param places adds what else the user has said of it, such as a pick point
     * @param force whether an objection is only a warning
     * @throws IllegalArgumentException saying why it is not taught
     */
    public Plan plan(String name, Stated stated, UnaryOperator<Shape> places, boolean force) {
        String label = stated.requiredLabel();
        if (label.isBlank() || label.length() > Limits.NAME) {
            throw new IllegalArgumentException("a label has 1 to " + Limits.NAME + " characters");
        }
        UnknownGroup group = groups.stream()
                .filter(one -> one.group().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no group " + name + ": 'shapeline unknowns' lists them"));

        TypicalPart typical = TypicalPart.of(group, records);
        String id = label.substring(0, Math.min(label.length(), Limits.NAME - name.length() - 1)) + "-" + name;
        Shape entry = places.apply(stated.applyTo(typical.shape().withId(id)));
        try {
            Pipeline.teachable(entry);
        } catch (UnusableShapeException e) {
            throw new IllegalArgumentException(name + " cannot be taught: " + e.getMessage(), e);
        }

        Stated forced = force && stated.role() == Stated.Role.IF_IT_FITS ? stated.as(Stated.Role.ADD_SAMPLE) : stated;
        Lesson lesson = new Lesson("add the group " + name + " as " + label, List.of(entry), forced, true);
        return line -> {
            Change change = lesson.on(line);
            Shape ruled = change.taught().get(0);
            List<String> objections = new ArrayList<>();
            List<String> warnings = new ArrayList<>();
            againstGallery(group, ruled, line.gallery(), objections, warnings);
            againstGroups(group, ruled, objections, warnings);
            if (!force && !objections.isEmpty()) {
                throw new Objection(objections.get(0));
            }
            if (typical.flipped() > 0) {
                warnings.add("%d of the latest %d parts are mirror images of the group's picture. They %s"
                        .formatted(typical.flipped(), typical.parts(), fateOfFlipped(ruled)));
            }
            return change.warning(objections).warning(warnings);
        };
    }

    private static void againstGallery(
            UnknownGroup group, Shape entry, GalleryState gallery, List<String> objections, List<String> warnings) {
        Pipeline today = new GalleryIndexer(Likeness.WITH_HEAPS, leftOut -> {}).index(gallery);
        Answer answer = today.decide(entry);
        String label = entry.labelOrId();
        asHeap(group, answer, objections, warnings);
        if (answer.verdict() == Verdict.MATCHED || answer.cause() == Cause.RIVAL || answer.cause() == Cause.FLIPPED) {
            objections.add("the parts of " + group.group() + " have been taught, as "
                    + answer.candidates().get(0).label());
        } else if (answer.label() != null && !label.equals(answer.label())) {
            warnings.add("these parts were turned away as faulty parts of %s (%s). If they are that, roll back"
                    .formatted(answer.label(), answer.reason()));
        }
        for (Shape other : gallery.entries()) {
            Set<String> shared = new HashSet<>(List.of(label, FlipRule.label(entry, true)));
            shared.retainAll(List.of(other.labelOrId(), FlipRule.label(other, true)));
            if (!other.labelOrId().equals(label)) {
                shared.forEach(taken -> objections.add("the label " + taken + " is taken by another shape"));
            }
        }
        Pipeline alone = Likeness.of(List.of(entry));
        Stream.concat(answer.candidates().stream(), Stream.ofNullable(answer.runnerUp()))
                .filter(near -> !near.label().equals(label))
                .filter(near -> passes(
                        alone,
                        requireNonNull(today.gallery().entry(near.entryId())).shape()))
                .findFirst()
                .ifPresent(near -> objections.add(
                        "%s is within the limits of %s, so the two would be confused: state a smaller tolerance"
                                .formatted(near.label(), label)));
    }

    /** The other groups are parts on this line too, though nobody has taught them. */
    private void againstGroups(UnknownGroup group, Shape entry, List<String> objections, List<String> warnings) {
        List<UnknownGroup> others = groups.stream()
                .filter(other -> !other.group().equals(group.group()))
                .toList();
        Answer answer = new GalleryIndexer(Likeness.WITH_HEAPS, leftOut -> {})
                .index(new GalleryState(
                        0, others.stream().map(UnknownGroup::picture).toList(), null))
                .decide(entry);
        asHeap(group, answer, objections, warnings);
        if (answer.verdict() == Verdict.OUT_OF_TOLERANCE) {
            others.stream()
                    .filter(other -> other.group().equals(answer.label()) && other.count() > group.count())
                    .findFirst()
                    .ifPresent(other -> warnings.add("these parts may be faulty ones of the larger group %s (%s)"
                            .formatted(other.group(), answer.reason())));
        }
        Pipeline wished = Likeness.of(List.of(entry));
        Pipeline plain = Likeness.of(List.of(entry.withTeaching(Teaching.NONE)));
        for (UnknownGroup other : others) {
            if (passes(wished, other.picture())) {
                // What the default limits cannot tell apart is most often one part, whose first two views differed.
                (passes(plain, other.picture()) ? warnings : objections)
                        .add("the %d parts of %s would be sorted as %s too"
                                .formatted(other.count(), other.group(), entry.labelOrId()));
            }
        }
    }

    private static void asHeap(UnknownGroup group, Answer answer, List<String> objections, List<String> warnings) {
        if (answer.cause() == Cause.TOUCHING) {
            (AnsweredPart.isHeapOfTaught(answer) ? objections : warnings)
                    .add(group.group() + " looks like more than one part (" + answer.reason() + ")");
        }
    }

    private static boolean passes(Pipeline taught, Shape part) {
        return taught.decide(part).verdict() == Verdict.MATCHED;
    }

    private static String fateOfFlipped(Shape entry) {
        return entry.teaching().rejectFlipped()
                ? "will be turned away"
                : "will be sorted as "
                        + requireNonNullElse(
                                entry.teaching().flippedLabel(),
                                entry.labelOrId() + " too, unless you turn mirror images away");
    }
}
