package dev.shapeline.study.evaluate;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.PhotoFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.svg.SceneOverlay;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A part's photo, which shows whether its worst place is a flaw, or a shadow, a glint or lint that was traced. */
record CloseUp(InputFile photo, PhotoSettings settings) {
    /** The picture's side, as a share of the part's outline and at least in pixels. */
    private static final double SHARE = 0.06;

    private static final int LEAST_SIDE = 80;

    /** The side of a whole part's picture, over its length. */
    private static final double MARGIN = 1.2;

    /** Null unless the part is from a photo that can be read again. */
    static @Nullable CloseUp of(InputFile source, Shape part, ShapeInput input) {
        return part.outline().size() > 0 && PhotoFiles.isPhoto(source) && Files.isRegularFile(source.path())
                ? new CloseUp(source, input.options().photo())
                : null;
    }

    /** An SVG of the trace on the photo, about the worst place, or of the whole part if its holes are wrong or no entry fits it. The photo is read again. */
    String svg(Observation seen) {
        Photo whole = Photo.read(photo, settings, warning -> {});
        ImageSize frame = whole.frame();
        Fit fit = seen.answer().cause() == Cause.HOLES ? null : seen.answer().fit();
        Ring outline = seen.query().outline();
        Point at = fit == null
                ? outline.centroid()
                : new Point(fit.deviation().x(), fit.deviation().y());
        double wanted = fit == null ? MARGIN * 2 * reach(outline, at) : SHARE * outline.perimeter();
        int side = (int) Math.min(Math.min(frame.width(), frame.height()), Math.max(LEAST_SIDE, wanted));
        int left = (int) Math.max(0, Math.min(frame.width() - side, at.x() - side / 2.0));
        int top = (int) Math.max(0, Math.min(frame.height() - side, at.y() - side / 2.0));
        SceneOverlay picture = new SceneOverlay(new ImageSize(side, side));
        picture.trace(seen.query().moved(new Similarity(1, 0, -left, -top, false)));
        return picture.over(
                whole.crop(new PhotoSettings.Roi(left, top, side, side)).preview(SceneOverlay.LONGEST_SIDE));
    }

    private static double reach(Ring outline, Point from) {
        return IntStream.range(0, outline.size())
                .mapToDouble(i -> outline.point(i).distance(from))
                .max()
                .orElseThrow();
    }
}
