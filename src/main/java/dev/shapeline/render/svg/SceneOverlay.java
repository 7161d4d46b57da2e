package dev.shapeline.render.svg;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import java.util.Base64;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The picture of a whole photo, with each part's outline, number and verdict drawn on it. */
public final class SceneOverlay {
    /** Of the picture, however large the photo. */
    public static final int LONGEST_SIDE = 1000;

    private static final int LONGEST_CAPTION = 36;

    /** About half the width of a character of a caption. */
    private static final double HALF_LETTER = 4.4;

    private final int width;
    private final int height;
    private final Similarity view;
    private final Svg outlines;
    private final Svg captions;
    private int parts;

    public SceneOverlay(ImageSize frame) {
        this(frame, LONGEST_SIDE);
    }

    /** A smaller picture, whose captions keep their size. */
    public SceneOverlay(ImageSize frame, int longestSide) {
        double scale = longestSide / Math.max(frame.width(), frame.height());
        width = (int) Math.ceil(scale * frame.width());
        height = (int) Math.ceil(scale * frame.height());
        // Outlines have the first pixel's centre at 0, and a picture has its corner there.
        view = new Similarity(scale, 0, scale / 2, scale / 2, false);
        outlines = new Svg(width, height);
        captions = new Svg(width, height);
    }

    /** With the edges of what some calibrations cover, and of the region of interest. */
    public SceneOverlay(ImageSize frame, Collection<Camera> cameras, PhotoSettings.@Nullable Roi roi) {
        this(frame);
        cameras.forEach(camera -> region(camera.calibration().covers()));
        if (roi != null) {
            double right = roi.x() + roi.width() - 1;
            double bottom = roi.y() + roi.height() - 1;
            region(Ring.of(roi.x(), roi.y(), right, roi.y(), right, bottom, roi.x(), bottom));
        }
    }

    /** Draws the edge of a region that is looked at, or that a calibration covers. */
    public void region(Ring pixels) {
        outlines.rings(
                List.of(pixels.moved(view)),
                "class",
                "region",
                "fill",
                "none",
                "stroke",
                Palette.ORANGE,
                "stroke-width",
                2,
                "stroke-dasharray",
                "8 6");
    }

    /** Draws the next part: in its verdict's colour with its flaws ringed, or without an answer in blue. */
    public void part(Shape shape, @Nullable Answer answer) {
        parts++;
        if (shape.outline().size() == 0) {
            return;
        }
        String colour = answer == null ? Palette.BLUE : Palette.of(answer.verdict());
        List<Ring> rings = shown(shape);
        outlines.rings(
                rings, "class", "part", "fill", colour, "fill-opacity", 0.25, "stroke", colour, "stroke-width", 2);
        Fit fit = answer == null ? null : answer.fit();
        if (answer != null && fit != null && answer.label() != null) {
            for (Flaw flaw : fit.flaws()) {
                Point at = view.apply(new Point(flaw.x(), flaw.y()));
                outlines.circle(
                        at.x(), at.y(), 16, "class", "flaw", "fill", "none", "stroke", Palette.RED, "stroke-width", 3);
            }
        }
        caption(
                rings.get(0),
                Markup.name(parts + (answer == null ? "" : " " + words(answer)), LONGEST_CAPTION),
                colour);
    }

    /** Draws a part's rings alone, boldly enough for a small picture. */
    public void trace(Shape shape) {
        outlines.rings(shown(shape), "class", "trace", "fill", "none", "stroke", Palette.ORANGE, "stroke-width", 5);
    }

    /** Draws the taught rings of each part of a heap where it was found. Call it after {@link #part}. */
    public void members(Shape heap, Answer answer, Gallery gallery) {
        Camera camera = heap.camera() == null ? null : gallery.cameras().get(heap.camera());
        for (Member member : answer.members()) {
            Shape posed = requireNonNull(gallery.entry(member.entryId()))
                    .shape()
                    .moved(member.fit().pose().toSimilarity());
            List<Ring> rings = shown(camera == null ? posed : posed.mapped(camera::toPixels));
            String colour = Palette.of(member.verdict());
            outlines.rings(
                    rings,
                    "class",
                    "member",
                    "fill",
                    "none",
                    "stroke",
                    colour,
                    "stroke-width",
                    2,
                    "stroke-dasharray",
                    "6 3");
            Point middle = rings.get(0).centroid();
            caption(
                    Ring.of(middle.x(), middle.y()),
                    Markup.name(
                            Objects.requireNonNullElse(
                                    member.label(), member.verdict().name()),
                            LONGEST_CAPTION),
                    colour);
        }
    }

    private List<Ring> shown(Shape pixels) {
        return Stream.concat(Stream.of(pixels.outline()), pixels.holes().stream())
                .map(ring -> ring.moved(view))
                .toList();
    }

    private static String words(Answer answer) {
        String label = Objects.requireNonNullElse(answer.label(), "");
        return answer.cause() == null ? label : (answer.cause() + " " + label).strip();
    }

    /** Above the part, and within the picture. */
    private void caption(Ring outline, String text, String colour) {
        double half = HALF_LETTER * text.length() + 7;
        DoubleSummaryStatistics xs =
                IntStream.range(0, outline.size()).mapToDouble(outline::x).summaryStatistics();
        double x = Math.max(half, Math.min(width - half, (xs.getMin() + xs.getMax()) / 2));
        double y = Math.max(
                0,
                IntStream.range(0, outline.size()).mapToDouble(outline::y).min().orElseThrow() - 24);
        captions.rect(x - half, y, 2 * half, 20, "rx", 4, "fill", colour);
        captions.text(x, y + 14.5, text, "text-anchor", "middle", "font-size", 13, "font-weight", 600, "fill", "#fff");
    }

    /** The picture without the photo, whose edge is drawn in its place. */
    public String bare() {
        return new Svg(width, height)
                .rect(1, 1, width - 2, height - 2, "fill", "none", "stroke", Palette.MUTED, "stroke-width", 2)
                .place(0, 0, outlines)
                .place(0, 0, captions)
                .toString();
    }

    /** The picture as one SVG file, which holds the photo. */
    public String over(byte[] jpeg) {
        String size = "width=\"" + width + "\" height=\"" + height + "\"";
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" " + size + " viewBox=\"0 0 " + width + " " + height
                + "\"><image " + size + " preserveAspectRatio=\"none\" href=\"data:image/jpeg;base64,"
                + Base64.getEncoder().encodeToString(jpeg) + "\"/>" + outlines + captions + "</svg>\n";
    }
}
