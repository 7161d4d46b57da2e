package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.gauge.Gauge;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Glints;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.UnusableShapeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@link Review} says: how a gallery differs after a change, label by label and bin by bin. */
final class Findings {
    /** The labels whose smallest flaw is worked out, and the samples of each. A check of the gallery gives all. */
    private static final int MOST_DESCRIBED = 50;

    final List<Shape> removed;
    final List<String> losses = new ArrayList<>();
    final List<String> facts = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    private final GalleryState before;
    private final GalleryState after;

    Findings(MatchSettings settings, GalleryState before, GalleryState after, Change change) {
        this.before = before;
        this.after = after;
        Map<String, Shape> old = new HashMap<>();
        before.entries().forEach(entry -> old.put(entry.id(), entry));
        removed = change.steps(GalleryEvent.Remove.class)
                .map(step -> requireNonNull(old.get(step.entryId())))
                .toList();
        List<Shape> taught = change.taught();
        entries(taught, old);

        Set<String> touched = new HashSet<>();
        Stream.concat(removed.stream(), taught.stream()).forEach(entry -> {
            touched.add(entry.labelInView());
            touched.add(old.getOrDefault(entry.id(), entry).labelInView());
        });
        Map<String, List<Shape>> were = samples(before, touched);
        samples(after, touched).forEach((label, samples) -> {
            if (were.containsKey(label)) {
                checks(label, were.get(label), samples);
                new LimitChanges(label, losses, facts).compare(were.get(label), samples);
                if (settings.profile() == Profile.PARTS) {
                    frame(label, were.get(label), samples);
                }
            }
            rules(label, samples);
        });
        if (settings.profile() == Profile.PARTS) {
            reach(taught);
        }
        units(taught, change.steps(GalleryEvent.SetCamera.class).findAny().isPresent());
        taught.forEach(this::ownLimits);
        change.steps().forEach(this::setting);
        bins(taught);
        tracing(taught);
        warnings.addAll(StationPlans.gaps(before, after));
    }

    /** How each camera's photos will be traced, where that changes or does not suit what is taught. */
    private void tracing(List<Shape> taught) {
        Stream.concat(taught.stream(), removed.stream())
                .map(entry -> entry.teaching().tracing())
                .filter(Objects::nonNull)
                .map(one -> Tracing.PLAIN.withCamera(one.camera()))
                .distinct()
                .forEach(plain -> {
                    Tracing was = Objects.requireNonNullElse(Tracing.of(before.entries(), plain.camera()), plain);
                    Tracing is = Objects.requireNonNullElse(Tracing.of(after.entries(), plain.camera()), plain);
                    String photos = plain.camera() == null ? "photos" : "the photos of " + plain.camera();
                    if (!is.tracesLike(was)) {
                        facts.add(photos + " will be traced " + is.description());
                    }
                    say(
                            warnings,
                            photos + " are traced " + is.description()
                                    + ", so teach again what was traced in another way: ",
                            after.entries().stream()
                                    .filter(entry -> entry.teaching().tracing() != null
                                            && Objects.equals(
                                                    entry.teaching().tracing().camera(), plain.camera())
                                            && !entry.teaching().tracing().tracesLike(is))
                                    .map(Shape::id)
                                    .toList());
                });
    }

    private static Map<String, List<Shape>> samples(GalleryState gallery, Set<String> labels) {
        return Lesson.byLabel(gallery.entries().stream().filter(entry -> labels.contains(entry.labelInView())));
    }

    private void entries(List<Shape> taught, Map<String, Shape> old) {
        List<String> replaced = new ArrayList<>();
        List<String> moved = new ArrayList<>();
        for (Shape entry : taught) {
            Shape was = old.get(entry.id());
            if (was != null && was.labelInView().equals(entry.labelInView())) {
                replaced.add(entry.id());
            } else if (was != null) {
                moved.add(entry.id() + " from " + was.labelInView() + " to " + entry.labelInView());
            }
        }
        say(
                losses,
                "it removes ",
                removed.stream()
                        .map(entry -> entry.id()
                                + (entry.id().equals(entry.labelOrId()) ? "" : " (" + entry.labelOrId() + ")"))
                        .toList());
        say(losses, "it moves the entry ", moved);
        if (!replaced.isEmpty()) {
            facts.add("it replaces " + Names.some(replaced));
        }
    }

    /** Entries that parts will not be matched to, as far as the line's cameras and its other entries tell the parts' unit. */
    private void units(List<Shape> taught, boolean camerasChanged) {
        boolean inMm = after.entries().stream().anyMatch(entry -> entry.mmPerUnit() != null)
                || after.cameras().values().stream().anyMatch(Findings::hasScale);
        Set<String> unscaled = (camerasChanged ? after.entries() : taught)
                .stream()
                        .filter(entry -> inMm
                                && !Fitter.isScaled(entry)
                                && !entry.teaching().anySize())
                        .map(Shape::labelOrId)
                        .collect(Collectors.toCollection(TreeSet::new));
        after.entries().stream().filter(Fitter::isScaled).map(Shape::labelOrId).forEach(unscaled::remove);
        if (!unscaled.isEmpty()) {
            warnings.add("there is no scale for " + Names.some(unscaled)
                    + ", so parts that have one get no bin as that: gallery resize scales or frees entries");
        }
    }

    private static boolean hasScale(String calibration) {
        try {
            return Camera.parse(calibration).calibration().inMm();
        } catch (IllegalArgumentException unusable) {
            return false;
        }
    }

    private void reach(List<Shape> taught) {
        Set<String> labels = taught.stream()
                .map(Shape::labelInView)
                .distinct()
                .limit(MOST_DESCRIBED)
                .collect(Collectors.toSet());
        List<Shape> samples = samples(after, labels).values().stream()
                .flatMap(all -> all.stream().limit(MOST_DESCRIBED))
                .toList();
        LabelReach.of(new Fitter(after.cameras()).knowing(samples)).forEach(label -> facts.add(label.text()));
    }

    /** What parts of a label have been checked for, and will not be. */
    private void checks(String label, List<Shape> were, List<Shape> are) {
        Set<String> lost = checks(were);
        lost.removeAll(checks(are));
        if (!lost.isEmpty()) {
            losses.add(label + " loses " + Names.all(lost));
        }
    }

    private static Set<String> checks(List<Shape> samples) {
        Set<String> checks = new TreeSet<>();
        BiConsumer<Boolean, String> has = (holds, check) -> checks.addAll(holds ? Set.of(check) : Set.of());
        for (Shape sample : samples) {
            sample.teaching().measures().forEach(measure -> checks.add("the measure " + measure.name()));
            has.accept(!sample.teaching().zones().isEmpty(), "its zones");
            has.accept(sample.teaching().pickPoint() != null, "its pick point");
            has.accept(LabelRules.statesTolerance(sample), "its tolerance");
        }
        has.accept(samples.stream().allMatch(LabelRules::tellsSidesApart), "its rule for mirror images");
        has.accept(samples.stream().noneMatch(sample -> sample.teaching().anySize()), "the check of its size");
        has.accept(samples.stream().allMatch(sample -> Glints.ruleOf(sample) == 0), "the check of its small holes");
        return checks;
    }

    /** A robot's angle refers to a label's first sample that has a pick point, or else to its first. */
    private void frame(String label, List<Shape> were, List<Shape> are) {
        Comparator<Shape> first = Comparator.comparing(
                        (Shape sample) -> sample.teaching().pickPoint() == null)
                .thenComparing(Shape::id);
        String was = Collections.min(were, first).id();
        String is = Collections.min(are, first).id();
        if (!was.equals(is)) {
            warnings.add("the angle of " + label + " will be measured from " + is + ", and no longer from " + was);
        }
    }

    private void rules(String label, List<Shape> samples) {
        Map<String, Function<Shape, Object>> rules = samples.size() < 2
                ? Map.of()
                : Map.of(
                        "tolerance",
                                sample -> Arrays.asList(
                                        sample.teaching().tolerance(),
                                        sample.teaching().tolerancePercent()),
                        "rule for mirror images",
                                sample -> Arrays.asList(
                                        sample.teaching().rejectFlipped(),
                                        sample.teaching().flippedLabel()),
                        "rule for size", sample -> sample.teaching().anySize());
        new TreeMap<>(rules).forEach((rule, of) -> {
            if (samples.stream().map(of).distinct().count() > 1) {
                warnings.add("the samples of " + label + " differ in their " + rule
                        + ", and a part passes if any of them lets it");
            }
        });
        Map<String, List<@Nullable Double>> limits = new HashMap<>();
        samples.stream()
                .flatMap(sample -> sample.teaching().measures().stream())
                .forEach(measure -> {
                    List<@Nullable Double> own = Arrays.asList(measure.min(), measure.max());
                    if (!limits.computeIfAbsent(measure.name(), name -> own).equals(own)) {
                        warnings.add("the samples of " + label + " differ in the limits of " + measure.name());
                    }
                });
    }

    private void ownLimits(Shape entry) {
        if (entry.teaching().measures().isEmpty() || entry.camera() != null) {
            return;
        }
        try {
            requireNonNull(Gauge.of(entry, Silhouette.of(entry))).nominal().stream()
                    .filter(own -> !own.ok())
                    .forEach(own -> warnings.add(entry.id() + " is itself outside the limits of " + own.name()
                            + ", so parts like it will be turned away"));
        } catch (UnusableShapeException e) {
            warnings.add("the entry " + entry.id() + " is left out: " + e.getMessage());
        }
    }

    private void setting(GalleryEvent.Step step) {
        if (step instanceof GalleryEvent.UseRecipe use) {
            facts.add("it changes " + scope(use.camera()) + " over to "
                    + (use.name() == null ? "no recipe of its own" : "the recipe " + use.name()));
        } else if (step instanceof GalleryEvent.SetRecipe set) {
            setting("the recipe " + set.name(), before.recipes().all().get(set.name()), set.recipe());
        } else if (step instanceof GalleryEvent.SetCamera set) {
            setting(
                    "the calibration of the camera " + set.name(),
                    before.cameras().get(set.name()),
                    set.json());
            if (!before.entries().isEmpty()) {
                Recalibration.of(set.name(), before.cameras().get(set.name()), set.json())
                        .ifPresent(losses::add);
            }
        } else if (step instanceof GalleryEvent.SetStation set) {
            station(set.name(), before.stations().get(set.name()), set.station());
        } else if (step instanceof GalleryEvent.SetModel set) {
            setting("the learned model", before.model(), set.model());
        }
    }

    private void station(String name, @Nullable Station was, @Nullable Station is) {
        setting("the station " + name, was, is);
        if (is != null) {
            facts.add("the station " + name + " will give one result for the views of " + is.description());
        }
        if (was != null) {
            say(
                    losses,
                    "these cameras will each give a bin by their own view alone: ",
                    was.cameras().stream()
                            .filter(camera -> after.stations().values().stream()
                                    .noneMatch(other -> other.cameras().contains(camera)))
                            .toList());
        }
    }

    private void setting(String what, @Nullable Object was, @Nullable Object is) {
        if (was != null) {
            (is == null ? losses : facts).add((is == null ? "it removes " : "it replaces ") + what);
        }
    }

    private void bins(List<Shape> taught) {
        Set<String> cameras = new TreeSet<>(before.recipes().inUse().keySet());
        cameras.addAll(after.recipes().inUse().keySet());
        for (String camera : cameras) {
            String was = before.recipes().nameFor(camera);
            String is = after.recipes().nameFor(camera);
            if (is == null) {
                losses.add(scope(camera) + " will have no recipe, so every part gets bin 0");
                continue;
            }
            boolean sameBins = was != null
                    && Objects.equals(
                            before.recipes().all().get(was),
                            after.recipes().all().get(is));
            List<String> lost = new ArrayList<>();
            List<String> moved = new ArrayList<>();
            List<String> unsorted = new ArrayList<>();
            for (String label : new TreeSet<>((sameBins ? new GalleryState(0, taught, null) : after).labels())) {
                int from = was == null ? 0 : before.recipes().bin(was, label);
                int to = after.recipes().bin(is, label);
                if (to == 0 && from != 0) {
                    lost.add(label);
                } else if (to == 0 && (sameBins || was == null)) {
                    unsorted.add(label);
                } else if (from != to && from != 0) {
                    moved.add(label + " from " + from + " to " + to);
                }
            }
            String on = "on " + scope(camera);
            say(
                    losses,
                    on + ", " + lost.size() + (lost.size() == 1 ? " label loses its" : " labels lose their") + " bin: ",
                    lost);
            say(facts, on + ", these change their bin: ", moved);
            if (!unsorted.isEmpty()) {
                warnings.add("the recipe " + is + " has no bin for " + Names.some(unsorted)
                        + ", so those parts stay in bin 0");
            }
        }
    }

    private static String scope(@Nullable String camera) {
        return camera == null || camera.equals(Recipes.LINE) ? "the line" : "the camera " + camera;
    }

    /** Adds a sentence that ends in all the names, if there are any. */
    private static void say(List<String> sentences, String start, List<String> names) {
        if (!names.isEmpty()) {
            sentences.add(start + Names.all(names));
        }
    }
}
