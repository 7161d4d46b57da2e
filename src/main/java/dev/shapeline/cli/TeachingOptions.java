package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.input.GalleryInput;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.svg.ContactSheet;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that apply to every shape that is taught, and win over what its file says. */
final class TeachingOptions implements GalleryInput.Wishes {
    enum Flipped {
        ACCEPT,
        REJECT
    }

    @Option(names = "--label", paramLabel = "LABEL", converter = Name.class, description = "Teach all as this label.")
    private @Nullable String label;

    @Option(
            names = "--tolerance",
            paramLabel = "T",
            converter = Tolerance.class,
            description =
                    "Largest deviation from an entry: in mm when it has a scale, else in its units, or as 2%% of its diameter. Without it, limits follow the part's features.")
    private @Nullable Teaching tolerance;

    @Option(
            names = "--entry-mm-per-unit",
            paramLabel = "MM",
            converter = Positive.class,
            description = "Scale of the shapes taught, whatever their files say.")
    private @Nullable Double mmPerUnit;

    @Option(
            names = "--view",
            paramLabel = "CAMERA",
            converter = Name.class,
            description = "The camera that sees these shapes. Only its contours are held against what is taught.")
    private @Nullable String view;

    @Option(names = "--any-size", description = "Match these shapes at any size, even where the size is known.")
    private boolean anySize;

    @Option(
            names = "--ungauged",
            description =
                    "Let parts like these pass where their label's measures or zones do not reach, as on a nut that stands on edge.")
    private boolean ungauged;

    @Option(
            names = "--flipped",
            paramLabel = "RULE",
            description = "accept or reject a mirror image (as the label does, or accept).")
    private @Nullable Flipped flipped;

    @Option(
            names = "--flipped-label",
            paramLabel = "LABEL",
            converter = Name.class,
            description = "The label for a mirror image.")
    private @Nullable String flippedLabel;

    @Option(
            names = "--pick-point",
            paramLabel = "X,Y",
            converter = Pair.class,
            description = "Where to grip the part, in the coordinates of each label's first sample.")
    private @Nullable Point pickPoint;

    @Option(
            names = "--symmetry",
            paramLabel = "N",
            description = "The order of symmetry to report: 1 for none, 0 for round.")
    private @Nullable Integer symmetry;

    @Option(
            names = "--replace",
            description = "The shapes take the place of their labels' samples, as a revised drawing does.")
    private boolean replace;

    @Option(
            names = "--add-sample",
            description = "The shapes join their labels even if they do not fit, as for a part that rests another way.")
    private boolean addSample;

    @Option(names = "--show-taught", paramLabel = "SVG", description = "Write a picture of what is taught, by label.")
    private @Nullable Path picture;

    @Mixin
    private MeasureOptions measures = new MeasureOptions();

    @Override
    public Stated stated() {
        if (replace && addSample) {
            throw new IllegalArgumentException("give --replace or --add-sample, not both");
        }
        return new Stated(
                label,
                requireNonNullElse(tolerance, Teaching.NONE)
                        .withRejectFlipped(flipped == Flipped.REJECT)
                        .withFlippedLabel(flippedLabel)
                        .withSymmetry(symmetry)
                        .withView(view)
                        .withAnySize(anySize)
                        .withUngauged(ungauged),
                flipped == Flipped.ACCEPT,
                mmPerUnit,
                replace ? Stated.Role.REPLACE : addSample ? Stated.Role.ADD_SAMPLE : Stated.Role.IF_IT_FITS);
    }

    @Override
    public Shape toFirst(InputFile file, Shape read) {
        return withPlaces(file.hasYUp(), read);
    }

    @Override
    public Shape toFirstCorrected(Shape shape) {
        return measures.withThread(shape);
    }

    /** Applies the measures, the zones and the pick point. */
    Shape withPlaces(boolean yUp, Shape read) {
        Shape shape = measures.apply(yUp, read);
        return pickPoint == null
                ? shape
                : shape.withTeaching(
                        shape.teaching().withPickPoint(new Point(pickPoint.x(), (yUp ? -1 : 1) * pickPoint.y())));
    }

    @Override
    public void show(List<Shape> taught) {
        if (picture != null) {
            OutputFile.write(picture, ContactSheet.svg(taught).getBytes(UTF_8));
        }
    }

    private static double number(String text) {
        if (!text.strip().matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?")) {
            throw new TypeConversionException("'" + text + "' is not a number such as 0.25");
        }
        return Double.parseDouble(text);
    }

    static final class Positive implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (number(text) <= 0) {
                throw new TypeConversionException("'" + text + "' is not above 0");
            }
            return number(text);
        }
    }

    /** A length or a percentage, held as the teaching that has it. */
    static final class Tolerance implements ITypeConverter<Teaching> {
        @Override
        public Teaching convert(String text) {
            double value = new Positive().convert(text.replaceFirst("%\\s*$", ""));
            return text.strip().endsWith("%")
                    ? Teaching.NONE.withTolerancePercent(value)
                    : Teaching.NONE.withTolerance(value);
        }
    }

    static final class Pair implements ITypeConverter<Point> {
        @Override
        public Point convert(String text) {
            String[] parts = text.split(",", -1);
            if (parts.length != 2) {
                throw new TypeConversionException("'" + text + "' is not a point such as 12.5,40");
            }
            return new Point(number(parts[0]), number(parts[1]));
        }
    }

    static final class Name implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            String label = Shape.trimmed(text);
            if (label.isEmpty() || label.length() > Limits.NAME) {
                throw new TypeConversionException("a label has 1 to " + Limits.NAME + " characters");
            }
            return label;
        }
    }
}
