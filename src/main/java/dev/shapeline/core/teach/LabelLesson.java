package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link Lesson} does to one label in one view. For one use, on one thread. */
final class LabelLesson {
    final List<GalleryEvent.Step> steps = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    /** Why shapes are not taught: those that another role would let in, and those that none would. */
    final List<String> misfits = new ArrayList<>();

    final List<String> refusals = new ArrayList<>();
    int uncompared;

    private final Lesson lesson;
    private final Stated.Role role;
    private final Map<String, Shape> byId;
    private final List<Shape> present;
    private final Fitter fitter;

    /** Other profiles are for shapes that vary, and take any sample. */
    private final boolean rigid;

    /** {@code byId} has all entries of the line, and {@code present} those of this label. */
    LabelLesson(Lesson lesson, Plan.Line line, Map<String, Shape> byId, List<Shape> present) {
        this.lesson = lesson;
        this.byId = byId;
        this.present = present;
        role = lesson.stated().role();
        fitter = new Fitter(line.gallery().cameras());
        rigid = line.settings().profile() == Profile.PARTS && !line.settings().descriptorOnly();
    }

    LabelLesson teach(List<Shape> given, Agreement.Effort effort) {
        LabelRules rules = new LabelRules(
                present.isEmpty() ? given : present, lesson.stated().acceptsFlipped());
        List<Shape> ruled = given.stream()
                .map(shape -> rules.passOn(shape, byId.get(shape.id())))
                .toList();
        List<Shape> kept = rigid && given.size() > 1 ? sound(ruled, effort) : ruled;
        Set<String> ids = kept.stream().map(Shape::id).collect(Collectors.toSet());
        List<Shape> staying = role == Stated.Role.REPLACE
                ? List.of()
                : present.stream().filter(entry -> !ids.contains(entry.id())).toList();

        Places places = new Places(kept);
        ruled.stream().filter(shape -> !ids.contains(shape.id())).forEach(places::takeOver);
        for (Shape shape : kept) {
            Shape replaced = byId.get(shape.id());
            List<String> lost = replaced == null ? List.of() : places.takeOver(replaced);
            if (!lost.isEmpty() && role != Stated.Role.REPLACE) {
                misfits.add(shape.id() + " is too unlike the entry that it replaces to keep the measure "
                        + Names.some(lost));
            }
        }
        if (role == Stated.Role.REPLACE) {
            present.stream().filter(entry -> !ids.contains(entry.id())).forEach(entry -> {
                places.takeOver(entry);
                steps.add(new GalleryEvent.Remove(entry.id()));
            });
        }
        staying.forEach(places::joinMeasuresOf);

        List<Shape> taught = places.samples();
        taught.forEach(shape -> steps.add(new GalleryEvent.Teach(shape)));
        if (role != Stated.Role.ADD_SAMPLE) {
            staying.stream()
                    .map(places::withStatedLimits)
                    .filter(entry -> !entry.equals(byId.get(entry.id())))
                    .forEach(entry -> steps.add(new GalleryEvent.Teach(entry)));
        }
        if (rigid && !present.isEmpty()) {
            List<Shape> changed =
                    taught.stream().filter(shape -> !isTaught(shape)).toList();
            checkSides(changed);
            if (role != Stated.Role.REPLACE) {
                checkFit(changed, taught, staying);
            }
        }
        return this;
    }

    /** Without the specks, and without the flawed and flipped ones among many. */
    private List<Shape> sound(List<Shape> shapes, Agreement.Effort effort) {
        Map<String, String> leftOut = new LinkedHashMap<>();
        Set<String> specks = Specks.among(shapes);
        specks.forEach(id -> leftOut.put(
                id, "it is a speck beside the other shapes of " + shapes.get(0).labelOrId()));
        List<Shape> parts =
                shapes.stream().filter(shape -> !specks.contains(shape.id())).toList();
        if (parts.size() > 1) {
            uncompared = Math.max(0, parts.size() - effort.samples());
            Agreement agreement = new Agreement(fitter, parts.subList(0, parts.size() - uncompared), effort);
            if (present.isEmpty() || role == Stated.Role.REPLACE) {
                leftOut.putAll(agreement.flipped());
            }
            if (role != Stated.Role.ADD_SAMPLE) {
                leftOut.putAll(agreement.flawed());
            }
            warnings.addAll(agreement.warnings(leftOut.keySet()));
        }
        // What someone has insisted on stays, when its folder is taught again.
        shapes.stream().filter(this::isTaught).forEach(shape -> leftOut.remove(shape.id()));
        leftOut.forEach((id, why) -> warnings.add(0, id + Change.LEFT_OUT + why));
        return shapes.stream().filter(shape -> !leftOut.containsKey(shape.id())).toList();
    }

    /** One flipped sample would let every mirror image into the label's bin. */
    private void checkSides(List<Shape> changed) {
        if (lesson.stated().acceptsFlipped() || present.stream().noneMatch(LabelRules::tellsSidesApart)) {
            return;
        }
        for (Shape shape : fitter.lyingFlipped(changed, present)) {
            if (role == Stated.Role.REPLACE) {
                warnings.add(shape.id() + " is the mirror image of what " + shape.labelOrId()
                        + " has been, so its two sides change places");
            } else {
                refusals.add(
                        shape.id() + " is " + shape.labelOrId()
                                + " lying flipped, and that label tells its two sides apart: teach one that lies right side up");
            }
        }
    }

    private void checkFit(List<Shape> changed, List<Shape> taught, List<Shape> staying) {
        List<Shape> label = Stream.concat(staying.stream(), taught.stream().filter(this::replaces))
                .toList();
        for (Shape shape : changed) {
            String of = shape.labelOrId();
            if (replaces(shape)) {
                if (!staying.isEmpty()) {
                    misfit(shape, staying)
                            .ifPresent(why -> warnings.add(shape.id() + " does not fit the other samples of " + of
                                    + ", which stay, so parts like either will pass (" + why + ")"));
                }
            } else if (role == Stated.Role.ADD_SAMPLE) {
                misfit(shape, label)
                        .ifPresent(why -> warnings.add(
                                shape.id() + " does not fit " + of + " (" + why + "), and parts like it will pass"));
            } else if (!lesson.seen() && !Fitter.isTrace(shape)) {
                misfits.add(
                        shape.id() + " is a further drawing of " + of + ", beside which the old one would still pass");
            } else {
                misfit(shape, label)
                        .ifPresent(why -> misfits.add(shape.id() + " does not fit " + of + " (" + why + ")"));
            }
        }
    }

    private Optional<String> misfit(Shape shape, List<Shape> label) {
        return Optional.ofNullable(fitter.knowing(label).decide(shape).reason());
    }

    private boolean replaces(Shape shape) {
        Shape old = byId.get(shape.id());
        return old != null && old.labelInView().equals(shape.labelInView());
    }

    /** Whether the label has this very outline under this id. */
    private boolean isTaught(Shape shape) {
        return replaces(shape) && LabelRules.haveSameRings(shape, requireNonNull(byId.get(shape.id())));
    }
}
