package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.PhotoFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.svg.SceneOverlay;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A part's photo, which shows whether its worst place is a flaw, or a shadow, a glint or lint that was traced. */
record CloseUp(InputFile photo, PhotoSettings settings) {
    /** The picture's side, as a share of the part's outline and at least in pixels. */
    private static final double SHARE = 0.06;

    private static final int LEAST_SIDE = 80;

    /** Null unless the source is a photo that can be read again. */
    static @Nullable CloseUp of(InputFile source, ShapeInput input) {
        return PhotoFiles.isPhoto(source) && Files.isRegularFile(source.path())
                ? new CloseUp(source, input.options().photo())
                : null;
    }

    /** An SVG of the trace on the photo, about the worst place. The photo is read again. */
    String svg(Observation seen) {
        Photo whole = Photo.read(photo, settings, warning -> {});
        ImageSize frame = whole.frame();
        Fit fit = requireNonNull(seen.answer().fit());
        Point worst = new Point(fit.deviation().x(), fit.deviation().y());
        Point at = seen.camera() == null ? worst : seen.camera().toPixels(worst);
        int side = (int) Math.min(
                Math.min(frame.width(), frame.height()),
                Math.max(LEAST_SIDE, SHARE * seen.query().outline().perimeter()));
        int left = (int) Math.max(0, Math.min(frame.width() - side, at.x() - side / 2.0));
        int top = (int) Math.max(0, Math.min(frame.height() - side, at.y() - side / 2.0));
        SceneOverlay picture = new SceneOverlay(new ImageSize(side, side));
        picture.trace(seen.query().moved(new Similarity(1, 0, -left, -top, false)));
        return picture.over(
                whole.crop(new PhotoSettings.Roi(left, top, side, side)).preview(SceneOverlay.LONGEST_SIDE));
    }
}
