package dev.shapeline.core.teach;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Taught samples as parts. They stand in for the labels that have not passed lately, such as those of the next product. */
final class SampleParts {
    private static final int MOST = 300;

    private SampleParts() {}

    /**
     * The change's own entries; then one sample of each label, first of those whose bin or entries change. They come from the
     * camera whose recipe changes, if there is one.
     */
    static List<Shape> of(Change change, Gallery before, Gallery after) {
        String camera = change.steps(GalleryEvent.UseRecipe.class)
                .flatMap(use -> Stream.ofNullable(use.camera()))
                .findFirst()
                .orElse(null);
        Set<String> labels = new HashSet<>();
        Stream<Specimen> taught = change.taught().stream().flatMap(entry -> Stream.ofNullable(after.entry(entry.id())));
        Stream<Specimen> removed = before.entries().stream().filter(entry -> after.entry(entry.id()) == null);
        Stream<Specimen> rebinned =
                before.entries().stream().filter(entry -> bin(before, camera, entry) != bin(after, camera, entry));
        Stream<Specimen> others = Stream.concat(Stream.concat(removed, rebinned), before.entries().stream())
                .filter(entry -> labels.add(entry.shape().labelInView()));
        Capture capture = Capture.NONE.withCamera(camera);
        return Stream.concat(taught, others)
                .limit(MOST)
                .map(entry -> entry.shape().withCapture(capture))
                .toList();
    }

    private static int bin(Gallery gallery, @Nullable String camera, Specimen entry) {
        String recipe = gallery.recipes().nameFor(camera);
        return recipe == null ? 0 : gallery.recipes().bin(recipe, entry.label());
    }
}
