package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Teaches shapes, by the same rules on every route. {@link LabelLesson} has those that hold within a label.
 *
 * @param shapes usable ones with distinct ids, to which {@code stated} has been applied
 * @param seen whether the line's camera has seen them, so that they are traces however clean they look
 */
public record Lesson(String note, List<Shape> shapes, Stated stated, boolean seen) implements Plan {
    /** The samples of one lesson that are compared with each other, which takes some 2 ms each. */
    private static final int MOST_COMPARED = 4_000;

    /** The second looks at odd samples in one lesson, each of which learns a label's limits anew. */
    private static final int MOST_SECOND_LOOKS = 120;

    /** Shapes are no samples of their labels. The user may still have them {@link Stated.Role replace or join} those. */
    public static final class MisfitException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        MisfitException(String why) {
            super(why);
        }
    }

    public Lesson(String note, List<Shape> shapes, Stated stated) {
        this(note, shapes, stated, false);
    }

    @Override
    public Change on(Line line) {
        Map<String, Shape> byId = new HashMap<>();
        line.gallery().entries().forEach(entry -> byId.put(entry.id(), entry));
        List<String> warnings = new ArrayList<>();
        Map<String, List<Shape>> given = byLabel(withOwnIds(
                        withoutGlints(withViews(spelledAsStored(line.gallery().entries()), line, byId), line, warnings),
                        byId,
                        warnings)
                .map(shape -> withoutCapture(shape, line)));
        Map<String, List<Shape>> present =
                byLabel(line.gallery().entries().stream().filter(entry -> given.containsKey(entry.labelInView())));
        Map<String, Agreement.Effort> efforts = efforts(given);
        List<LabelLesson> labels = List.copyOf(given.keySet()).parallelStream()
                .map(label -> new LabelLesson(this, line, byId, present.getOrDefault(label, List.of()))
                        .teach(requireNonNull(given.get(label)), efforts.getOrDefault(label, Agreement.Effort.NONE)))
                .toList();
        refuse(labels.stream().flatMap(label -> label.refusals.stream()), IllegalArgumentException::new);
        refuse(labels.stream().flatMap(label -> label.misfits.stream()), MisfitException::new);
        int uncompared = labels.stream().mapToInt(label -> label.uncompared).sum();
        if (uncompared > 0) {
            warnings.add(
                    uncompared + " samples were not compared with their fellows, so a flawed one among them is taught:"
                            + " teach up to " + MOST_COMPARED + " at a time to have them all compared");
        }
        labels.forEach(label -> warnings.addAll(label.warnings));
        return new Change(
                note, labels.stream().flatMap(label -> label.steps.stream()).toList(), warnings);
    }

    /** A shape that states no view has that of its camera, or of the entry that it replaces. */
    private static List<Shape> withViews(List<Shape> given, Line line, Map<String, Shape> byId) {
        Set<String> views = line.gallery().views();
        Map<String, Boolean> onlyInViews = new HashMap<>();
        Set<String> labels = given.stream().map(Shape::labelOrId).collect(Collectors.toSet());
        line.gallery().entries().stream()
                .filter(entry -> labels.contains(entry.labelOrId()))
                .forEach(entry ->
                        onlyInViews.merge(entry.labelOrId(), entry.teaching().view() != null, Boolean::logicalAnd));
        List<Shape> viewed = new ArrayList<>();
        for (Shape shape : given) {
            Shape old = byId.get(shape.id());
            String kept = old != null && old.labelOrId().equals(shape.labelOrId())
                    ? old.teaching().view()
                    : null;
            String view = shape.teaching().view() != null
                    ? shape.teaching().view()
                    : shape.seenBy().filter(views::contains).findFirst().orElse(kept);
            // It would escape the rules of each view, and be held against every camera.
            if (view == null && onlyInViews.getOrDefault(shape.labelOrId(), false)) {
                throw new IllegalArgumentException(
                        shape.labelOrId() + " is taught view by view: say which view " + shape.id() + " shows");
            }
            viewed.add(
                    view == null ? shape : shape.withTeaching(shape.teaching().withView(view)));
        }
        return viewed;
    }

    private List<Shape> withoutGlints(List<Shape> given, Line line, List<String> warnings) {
        Set<String> ids = given.stream().map(Shape::id).collect(Collectors.toSet());
        List<Shape> staying = line.gallery().entries().stream()
                .filter(entry -> stated.role() != Stated.Role.REPLACE && !ids.contains(entry.id()))
                .toList();
        return GlintLesson.applied(given, staying, warnings::add);
    }

    /** By {@link Shape#labelInView}, in the order in which they come. */
    public static Map<String, List<Shape>> byLabel(Stream<Shape> shapes) {
        return shapes.collect(Collectors.groupingBy(Shape::labelInView, LinkedHashMap::new, Collectors.toList()));
    }

    /** The log keeps no capture, so this is the last time that the line's camera can refuse a photo that was turned. */
    private static Shape withoutCapture(Shape shape, Line line) {
        String camera = shape.camera() == null ? null : line.gallery().cameras().get(shape.camera());
        if (camera != null && shape.capture().orientation() != null) {
            try {
                Camera.parse(camera).correct(shape);
            } catch (UnusableShapeException e) {
                throw new IllegalArgumentException("cannot teach " + shape.id() + ": " + e.getMessage(), e);
            }
        }
        return shape.withCapture(Capture.NONE);
    }

    /** A label that was stored with outer spaces comes without them from a file, and is still the same label. */
    private List<Shape> spelledAsStored(Collection<Shape> entries) {
        Map<String, String> stored = new HashMap<>();
        Set<String> labels = shapes.stream().map(Shape::labelOrId).collect(Collectors.toSet());
        entries.stream()
                .map(Shape::labelOrId)
                .filter(label -> labels.contains(Shape.trimmed(label)))
                .distinct()
                .forEach(label -> stored.merge(Shape.trimmed(label), label, (one, other) -> Shape.trimmed(one)));
        return shapes.stream()
                .map(shape -> shape.label() == null
                        ? shape
                        : shape.withLabel(stored.getOrDefault(shape.label(), shape.label())))
                .toList();
    }

    /** Cameras give their photos the same few names, so an id that another label has is no reason to replace its entry. */
    private static Stream<Shape> withOwnIds(List<Shape> shapes, Map<String, Shape> byId, List<String> warnings) {
        Set<String> ids = shapes.stream().map(Shape::id).collect(Collectors.toCollection(HashSet::new));
        List<Shape> named = new ArrayList<>();
        List<String> renamed = new ArrayList<>();
        for (Shape shape : shapes) {
            Predicate<String> anothers =
                    id -> byId.containsKey(id) && !byId.get(id).labelInView().equals(shape.labelInView());
            // The very same shape under another label is how a label is corrected.
            if (!anothers.test(shape.id()) || LabelRules.haveSameRings(shape, requireNonNull(byId.get(shape.id())))) {
                named.add(shape);
            } else {
                String view = shape.teaching().view();
                String id = freeId(
                        shape.labelOrId() + "/" + (view == null ? "" : view + "/") + shape.id(),
                        anothers.or(ids::contains));
                ids.add(id);
                named.add(shape.withId(id));
                renamed.add(shape.id() + " as " + id);
            }
        }
        if (!renamed.isEmpty()) {
            warnings.add("an entry of another label or view has the same id and stays, so this teaches "
                    + Names.some(renamed));
        }
        return named.stream();
    }

    /** The id itself if it is free, and otherwise one that sorts soon after it. */
    public static String freeId(String wanted, Predicate<String> taken) {
        String stem = wanted.substring(0, Math.min(wanted.length(), Limits.NAME - 10));
        String id = stem;
        for (int number = 2; taken.test(id); number++) {
            id = stem + "+" + number;
        }
        return id;
    }

    /** Shares the work among the labels that have several samples, so that a very large lesson stays quick. */
    private static Map<String, Agreement.Effort> efforts(Map<String, List<Shape>> given) {
        Map<String, Integer> compared = new HashMap<>();
        int room = MOST_COMPARED;
        for (Map.Entry<String, List<Shape>> label : given.entrySet()) {
            if (label.getValue().size() > 1 && room > 1) {
                compared.put(label.getKey(), Math.min(room, label.getValue().size()));
                room -= label.getValue().size();
            }
        }
        Map<String, Agreement.Effort> efforts = new HashMap<>();
        compared.forEach((label, samples) ->
                efforts.put(label, new Agreement.Effort(samples, Math.max(2, MOST_SECOND_LOOKS / compared.size()))));
        return efforts;
    }

    private static void refuse(Stream<String> reasons, Function<String, IllegalArgumentException> refusal) {
        List<String> all = reasons.toList();
        if (!all.isEmpty()) {
            throw refusal.apply(
                    all.get(0) + (all.size() > 1 ? ", and " + (all.size() - 1) + " more cannot be taught either" : ""));
        }
    }
}
