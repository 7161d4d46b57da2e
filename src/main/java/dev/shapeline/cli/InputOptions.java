package dev.shapeline.cli;

import dev.shapeline.input.GalleryInput;
import dev.shapeline.input.ShapeInput;
import picocli.CommandLine.Mixin;

/** The flags of every command that reads shapes to match or to teach. */
final class InputOptions {
    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private TeachingOptions teaching = new TeachingOptions();

    CameraOption camera() {
        return reading.camera();
    }

    TeachingOptions teaching() {
        return teaching;
    }

    ShapeInput shapes() {
        return reading.input(false);
    }

    GalleryInput gallery() {
        return new GalleryInput(
                reading.input(true), teaching, Runtime.getRuntime().availableProcessors());
    }
}
