package dev.shapeline.cli;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Frame;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.client.GalleryWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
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
            if (!CameraOption.isName(name)) {
                throw new IllegalArgumentException(
                        "a camera's name has up to 100 letters, digits, spaces and _ . : -, and does not end in .json");
            }
            Calibration read = CameraOption.read(file).calibration();
            Camera camera = new Camera(read.withPhoto(photo.settings().over(read.photo())));
            try (Cluster cluster = publisher.connect()) {
                new TopicSetup(cluster).gallery();
                String done = CameraOption.cameras(cluster).containsKey(name) ? "replaced" : "added";
                GalleryPublisher.report(
                        write(cluster, name, camera.json(), publisher.note("add the camera " + name)),
                        done + " the camera " + name);
            }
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
                    Frame size = camera.calibration().imageSize();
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
            Listing.line(calibration(gallery.read(), name).strip());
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
            try (Cluster cluster = publisher.connect();
                    GalleryLog log = new GalleryLog(cluster)) {
                GalleryState now = log.latest();
                calibration(now, name);
                List<String> users = now.entries().stream()
                        .filter(entry -> name.equals(entry.camera()))
                        .map(Shape::id)
                        .sorted()
                        .toList();
                if (!users.isEmpty()) {
                    throw new IllegalArgumentException("the entry " + users.get(0)
                            + (users.size() > 1 ? " and " + (users.size() - 1) + " more need" : " needs")
                            + " the camera " + name + ", so it was not removed");
                }
                GalleryPublisher.report(
                        write(cluster, name, null, publisher.note("remove the camera " + name)),
                        "removed the camera " + name);
            }
        }
    }

    private static String calibration(GalleryState state, String name) {
        String json = state.cameras().get(name);
        if (json == null) {
            throw new IllegalArgumentException("the line has no camera " + name);
        }
        return json;
    }

    private static long write(Cluster cluster, String name, @Nullable String json, String note) {
        return new GalleryWriter(cluster).write(List.of(new GalleryEvent.SetCamera(name, json)), note);
    }
}
