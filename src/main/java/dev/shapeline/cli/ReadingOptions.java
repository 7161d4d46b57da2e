package dev.shapeline.cli;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say what files cannot say themselves. */
final class ReadingOptions {
    @Option(
            names = "--mm-per-unit",
            paramLabel = "MM",
            converter = TeachingOptions.Positive.class,
            description = "Scale of every shape whose file gives none, such as mm per pixel. Not for taught drawings.")
    private @Nullable Double mmPerUnit;

    @Option(names = "--background", paramLabel = "IMAGE", description = "A photo of the empty scene.")
    private @Nullable Path background;

    @Option(names = "--layer", paramLabel = "NAME", description = "Read only this layer of drawings. May be repeated.")
    private List<String> layers = new ArrayList<>();

    @Option(
            names = "--tracing",
            paramLabel = "WAY",
            description = "How to trace photos, such as contrast, colour or edges (as teaching has chosen).")
    private @Nullable String way;

    @Mixin
    private CameraOption camera = new CameraOption(() -> this.photo.settings().orientation());

    @Mixin
    private PhotoOptions photo = new PhotoOptions();

    @Option(
            names = "--image-size",
            paramLabel = "WxH",
            converter = Size.class,
            description = "The size in pixels of the images that YOLO labels belong to.")
    private @Nullable ImageSize imageSize;

    @Option(names = "--live", description = "The video in the pipe is a camera's: drop frames rather than fall behind.")
    private boolean live;

    CameraOption camera() {
        return camera;
    }

    /** Two whole numbers, such as 1600x1200. */
    static final class Size implements ITypeConverter<ImageSize> {
        @Override
        public ImageSize convert(String text) {
            Matcher sides =
                    Pattern.compile("([1-9]\\d{0,5})[xX×,]([1-9]\\d{0,5})").matcher(text);
            if (!sides.matches()) {
                throw new TypeConversionException("'" + text + "' is not two whole numbers with an x between them");
            }
            return new ImageSize(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
        }
    }

    ShapeInput input(boolean forTeaching) {
        CameraInput chosen = camera.chosen();
        PhotoSettings stated = photo.settings().withTracing(way == null ? null : Tracing.by(Tracing.Way.of(way)));
        if (way != null && stated.statesSignal()) {
            throw new IllegalArgumentException("--tracing goes with neither --threshold nor --by-colour");
        }
        PhotoSettings settings = chosen == null
                ? stated
                : stated.over(chosen.camera().calibration().photo());
        return new ShapeInput(
                new ReadOptions(background, layers, settings, imageSize, forTeaching, Messages::warn).withLive(live),
                mmPerUnit,
                chosen);
    }
}
