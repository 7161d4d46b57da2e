package dev.shapeline.cli;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.PhotoFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.svg.SceneOverlay;
import org.jspecify.annotations.Nullable;

/** Gathers the parts of each photo as they come, in order, and writes one picture of the whole photo. */
final class ScenePictures implements AutoCloseable {
    private final OverlayFolder folder;
    private final ShapeInput input;
    private final Gallery gallery;
    private @Nullable Scene scene;

    private record Scene(InputFile photo, SceneOverlay picture) {}

    ScenePictures(OverlayFolder folder, ShapeInput input, Gallery gallery) {
        this.folder = folder;
        this.gallery = gallery;
        this.input = input;
    }

    /** Shapes that are not from a photo are passed over. */
    @SuppressWarnings("ReferenceEquality") // A photo that is named twice is two scenes.
    void add(InputFile source, Shape shape, @Nullable Answer answer) {
        if (scene != null && scene.photo() != source) {
            close();
        }
        ImageSize frame = shape.frame();
        if (scene == null && frame != null && PhotoFiles.isPhoto(source)) {
            scene = new Scene(
                    source,
                    new SceneOverlay(
                            frame,
                            input.cameras().values(),
                            input.options().photo().roi()));
        }
        if (scene != null) {
            scene.picture().part(shape, answer);
            if (answer != null) {
                scene.picture().members(shape, answer, gallery);
            }
        }
    }

    /** Writes the last photo's picture. */
    @Override
    public void close() {
        Scene done = scene;
        scene = null;
        if (done != null) {
            folder.write(
                    done.photo().name() + "-scene",
                    done.picture()
                            .over(Photo.read(done.photo(), input.options().photo(), warning -> {})
                                    .preview(SceneOverlay.LONGEST_SIDE)));
        }
    }
}
