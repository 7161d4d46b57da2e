package dev.shapeline.cli;

import dev.shapeline.input.GalleryInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that reads shapes. */
final class InputOptions {
    @Option(
            names = "--mm-per-unit",
            paramLabel = "MM",
            converter = TeachingOptions.Positive.class,
            description = "Scale of every shape whose file gives none, such as mm per pixel.")
    private @Nullable Double mmPerUnit;

    @Option(names = "--background", paramLabel = "IMAGE", description = "A photo of the empty scene.")
    private @Nullable Path background;

    @Option(names = "--layer", paramLabel = "NAME", description = "Read only this layer of drawings. May be repeated.")
    private List<String> layers = new ArrayList<>();

    @Option(
            names = "--min-area",
            paramLabel = "PIXELS",
            converter = TeachingOptions.Positive.class,
            description = "In images, smaller regions are dust.")
    private @Nullable Double minArea;

    @Mixin
    private TeachingOptions teaching = new TeachingOptions();

    ShapeInput shapes() {
        return input(false);
    }

    GalleryInput gallery() {
        return new GalleryInput(
                input(true), teaching::apply, Runtime.getRuntime().availableProcessors());
    }

    private ShapeInput input(boolean forTeaching) {
        return new ShapeInput(new ReadOptions(background, layers, minArea, forTeaching, Messages::warn), mmPerUnit);
    }
}
