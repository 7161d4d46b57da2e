package dev.shapeline.input.photo;

import dev.shapeline.core.camera.Orientation;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Glints;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts in photos and masks. Each carries its frame, so that one which touches the edge is known to be clipped.
 * An image without parts gives one empty shape, and so still gets an answer. Safe on any thread.
 */
public final class PhotoReader {
    /** A photo's outline lies on the true edge. */
    private static final PixelGrid SUB_PIXEL = new PixelGrid(1, 0);

    /** However many threads there are, they hold no more pixels together than one image may have. */
    private final Semaphore pixels = new Semaphore(Pixels.MOST, true);

    private final ReadOptions options;
    private final @Nullable Photo background;

    private final AtomicBoolean warnedOfOrientation = new AtomicBoolean();

    /** {@code tracings}: one for each part of a photo that is taught, and else none. */
    private record Traced(List<Part> parts, PixelGrid grid, List<Tracing> tracings) {}

    public PhotoReader(ReadOptions options) {
        this.options = options;
        this.background = options.background() == null
                ? null
                : Photo.read(new InputFile(options.background(), false, null), options.photo(), options.warnings());
    }

    public List<Shape> read(InputFile source, byte[] file) throws IOException {
        AtomicInteger held = new AtomicInteger();
        try {
            return read(
                    source,
                    Pixels.decode(
                            source,
                            file,
                            options.photo(),
                            count -> {
                                pixels.acquireUninterruptibly(count);
                                held.set(count);
                            },
                            options.warnings()));
        } finally {
            pixels.release(held.get());
        }
    }

    /** Traces a photo that is decoded already. */
    public List<Shape> read(InputFile source, Photo photo) {
        List<Shape> shapes = frame(source, photo);
        if (shapes.get(0).outline().size() == 0) {
            options.warnings().accept(source.name() + ": no part was found in the image");
        }
        return shapes;
    }

    /** The same for a frame of a video, which may well be empty. */
    public List<Shape> frame(InputFile source, Photo photo) {
        ImageSize frame = photo.frame();
        // A photo that its camera will turn away has no place for that camera's background and region.
        boolean placed = fitsCamera(source, photo.turn());
        Photo empty = placed ? background(source, frame) : null;
        PhotoSettings.Roi roi = placed ? roi(source, frame) : null;
        Traced traced = roi == null
                ? trace(source, photo, empty)
                : trace(source, photo.crop(roi), empty == null ? null : empty.crop(roi));
        List<Part> parts = traced.parts();
        if (parts.isEmpty()) {
            parts = List.of(new Part(Ring.of(), List.of()));
        } else if (roi != null) {
            parts = parts.stream()
                    .map(part -> new Part(
                            uncropped(part.outline(), roi, frame),
                            part.holes().stream()
                                    .map(hole -> uncropped(hole, roi, frame))
                                    .toList()))
                    .toList();
        }
        List<Shape> shapes = Nesting.shapes(source, parts);
        return IntStream.range(0, shapes.size())
                .mapToObj(i -> shapes.get(i)
                        .withFrame(frame)
                        .withGrid(traced.grid())
                        .withCapture(photo.turn().capture())
                        .withTeaching(Teaching.NONE.withTracing(
                                traced.tracings().isEmpty()
                                        ? null
                                        : traced.tracings().get(i))))
                .toList();
    }

    /** A sample photo, to be traced in every way. Null for a mask or a cut-out, which leave no choice. */
    public @Nullable Trial trial(InputFile source, byte[] file) throws IOException {
        Photo photo = Pixels.decode(source, file, options.photo(), count -> {}, options.warnings());
        Photo empty = background(source, photo.frame());
        PhotoSettings.Roi roi = roi(source, photo.frame());
        Photo seen = roi == null ? photo : photo.crop(roi);
        return photo.encoding().levels() == Encoding.Levels.OPACITY || LabelImage.of(seen) != null
                ? null
                : new Trial(new Scene(
                        source, seen, roi == null || empty == null ? empty : empty.crop(roi), options.photo()));
    }

    /** A part that does not fit still gets its answer, from the camera. An entry is refused here. */
    private boolean fitsCamera(InputFile source, Turn turn) {
        Integer camera = options.photo().orientation();
        if (camera == null || turn.reason() == Turn.Reason.NONE || turn.reason() == Turn.Reason.CAMERA) {
            return true;
        }
        String conflict = Orientation.conflict(turn.orientation(), camera);
        if (turn.reason() == Turn.Reason.HABIT) {
            if (!warnedOfOrientation.getAndSet(true)) {
                options.warnings().accept(source.name() + ": " + conflict + ". Until then it is taken to be 1");
            }
            return true;
        }
        if (options.teaching()) {
            throw source.error(conflict);
        }
        return false;
    }

    private Traced trace(InputFile source, Photo photo, @Nullable Photo empty) {
        PhotoSettings settings = options.photo();
        int width = photo.greys().width;
        int height = photo.greys().height;
        LabelImage mask = LabelImage.of(photo);
        if (mask != null && (mask.values().size() < 2 || (settings.threshold() == null && !settings.byColour()))) {
            if (options.teaching() && mask.valuesTouch()) {
                options.warnings()
                        .accept(
                                source.name()
                                        + ": regions of different values touch, and are read as separate parts; a threshold would join them");
            }
            return new Traced(
                    Tracer.parts(source, mask.regions(source), width, height, settings),
                    PixelGrid.PIXEL_CENTRES,
                    List.of());
        }
        if (settings.byColour() && photo.colour() == null) {
            options.warnings().accept(source.name() + ": the image has no colour, so it is traced by brightness");
        }
        Tracing tracing = options.tracing();
        Scene whole = new Scene(source, photo, empty, settings);
        // Other ways spend no time on the plain trace that would show an unexpected field.
        Scene scene = tracing.litField() || tracing.way() == Tracing.Way.CONTRAST
                ? whole.onGround(tracing.litField())
                : whole;
        if (!options.teaching()) {
            return new Traced(scene.parts(tracing), SUB_PIXEL, List.of());
        }
        List<Part> parts = scene.samples(tracing);
        Tracing ruled = tracing.withGlints(settings.ignoreHoles() ? Glints.ALL : 0);
        return new Traced(
                parts,
                SUB_PIXEL,
                parts.stream()
                        .map(part -> ruled.withStep(tracing.isFrontLit() ? scene.stepOf(part) : 0))
                        .toList());
    }

    /** A part that the region cuts may go on anywhere: it is drawn out to the image's edge, and so is known to be clipped. */
    private static Ring uncropped(Ring ring, PhotoSettings.Roi roi, ImageSize frame) {
        double[] xy = ring.toArray();
        for (int i = 0; i < xy.length; i += 2) {
            xy[i] = uncropped(xy[i], roi.x(), roi.width(), frame.width());
            xy[i + 1] = uncropped(xy[i + 1], roi.y(), roi.height(), frame.height());
        }
        return Ring.of(xy);
    }

    private static double uncropped(double value, int start, int length, double whole) {
        return value <= 0 ? 0 : value >= length - 1 ? whole - 1 : LevelLines.rounded(start + value);
    }

    private @Nullable Photo background(InputFile source, ImageSize frame) {
        if (background == null || background.frame().equals(frame)) {
            return background;
        }
        misfit(
                source,
                frame,
                "the background " + options.background() + " is " + background.greys().width + " x "
                        + background.greys().height);
        return null;
    }

    private PhotoSettings.@Nullable Roi roi(InputFile source, ImageSize frame) {
        PhotoSettings.Roi roi = options.photo().roi();
        if (roi == null || roi.fits(frame)) {
            return roi;
        }
        misfit(
                source,
                frame,
                "the region of interest reaches to " + ((long) roi.x() + roi.width()) + " x "
                        + ((long) roi.y() + roi.height()));
        return null;
    }

    /** A gallery's photos may be crops, or from another camera. */
    private void misfit(InputFile source, ImageSize frame, String other) {
        String mismatch =
                "the image is " + (int) frame.width() + " x " + (int) frame.height() + " pixels, but " + other;
        if (!options.teaching()) {
            throw source.error(mismatch);
        }
        options.warnings().accept(source.name() + ": " + mismatch + ", so it is read without");
    }
}
