package dev.shapeline.cli;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.input.CameraInput;
import java.nio.file.Path;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "camera",
        description = "Manage the calibrations of a line's cameras, while it runs.",
        subcommands = {
            CameraCommand.Add.class,
            CameraCommand.Cameras.class,
            CameraCommand.Export.class,
            CameraCommand.Remove.class
        })
final class CameraCommand {
    @Command(name = "add", description = "Install a calibration. One of the same name is replaced.")
    static final class Add implements Runnable {
        @Parameters(index = "0", paramLabel = "NAME", description = "What contours have in their field 'camera'.")
        private String name = "";

        @Parameters(index = "1", paramLabel = "FILE", description = "A file that calibrate wrote.")
        private Path file = Path.of("");

        @Mixin
        private PhotoOptions photo;

        @Mixin
        private GalleryPublisher publisher;

        @Override
        public void run() {
            CameraInput.requireName(name);
            Calibration read = CameraInput.read(file).calibration();
            Camera camera = new Camera(read.withPhoto(photo.settings().over(read.photo())));
            publisher.publish(
                    cluster -> GalleryPlans.camera(name, camera),
                    review -> (review.facts().isEmpty() ? "added" : "replaced") + " the camera " + name);
        }
    }

    @Command(name = "list", description = "List the cameras.")
    static final class Cameras implements Runnable {
        @Mixin
        private LiveGallery gallery;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            Listing listing = new Listing(output.format(), "name", "imageSize", "unit", "mirrored");
            new TreeMap<>(gallery.read().cameras()).forEach((name, json) -> {
                try {
                    Camera camera = Camera.parse(json);
                    ImageSize size = camera.calibration().imageSize();
                    listing.add(
                            name,
                            size == null ? null : (int) size.width() + "x" + (int) size.height(),
                            camera.calibration().inMm() ? "mm" : "pixel",
                            camera.mirrored());
                } catch (IllegalArgumentException e) {
                    Messages.warn("the camera " + name + " is not used: " + e.getMessage());
                }
            });
            listing.print();
        }
    }

    @Command(name = "export", description = "Print a camera's file.")
    static final class Export implements Runnable {
        @Parameters(paramLabel = "NAME")
        private String name = "";

        @Mixin
        private LiveGallery gallery;

        @Override
        public void run() {
            Listing.line(gallery.read().calibration(name).strip());
        }
    }

    @Command(name = "remove", description = "Forget a camera. Contours that name it are then turned away.")
    static final class Remove implements Runnable {
        @Parameters(paramLabel = "NAME")
        private String name = "";

        @Mixin
        private GalleryPublisher publisher;

        @Override
        public void run() {
            publisher.publish(cluster -> GalleryPlans.removeCamera(name), review -> "removed the camera " + name);
        }
    }
}
