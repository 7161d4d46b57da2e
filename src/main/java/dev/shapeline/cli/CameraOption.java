package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.support.TerminalText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flag that chooses a camera: a file, or on a command that reaches a line, one of that line's. */
final class CameraOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec mixee;

    @Option(
            names = "--camera",
            paramLabel = "CAMERA",
            description =
                    "Corrects photos, and records without a scale: a file that calibrate wrote, NAME=FILE, or the name of a camera on the line.")
    private @Nullable String given;

    private @Nullable CameraInput chosen;

    /** The orientation that a flag states. It says what the calibration's pixels are, and so becomes part of the camera. */
    private final Supplier<@Nullable Integer> orientation;

    CameraOption(Supplier<@Nullable Integer> orientation) {
        this.orientation = orientation;
    }

    /** Null without the flag. */
    @Nullable
    CameraInput chosen() {
        if (chosen == null && given != null) {
            chosen = resolve(given);
        }
        return chosen;
    }

    /** Puts the chosen camera on a line, unless it is there already.  */
    void install(Cluster cluster) {
        CameraInput input = chosen();
        if (input == null) {
            return;
        }
        GalleryClient.Applied applied = GalleryClient.of(cluster)
                .change(
                        GalleryPlans.cameraIfNew(input.name(), input.camera()),
                        MatchSettings.of(Profile.PARTS),
                        false,
                        null,
                        note -> note);
        if (!applied.preview().review().changesNothing()) {
            System.err.println(
                    "Revision " + applied.revision() + ": added the camera " + TerminalText.line(input.name()));
        }
    }

    private CameraInput resolve(String text) {
        Path file = Path.of(text);
        if (!Files.isRegularFile(file)) {
            String[] pair = text.split("=", 2);
            if (pair.length == 2 && CameraInput.isName(pair[0])) {
                return new CameraInput(pair[0], oriented(CameraInput.read(Path.of(pair[1]))), false);
            }
            ClusterOptions line =
                    CameraInput.isName(text) ? line(mixee.commandLine().getCommandSpec()) : null;
            if (line != null) {
                return new CameraInput(text, oriented(onLine(line, text)), false);
            }
        }
        // Named by its content too, so that two senders' files of one name never share a calibration on a line.
        Camera camera = oriented(CameraInput.read(file));
        CRC32 sum = new CRC32();
        sum.update(camera.json().getBytes(UTF_8));
        return new CameraInput(
                "%s-%08x".formatted(new InputFile(file, false, null).stem(), sum.getValue()), camera, true);
    }

    private Camera oriented(Camera camera) {
        Integer stated = orientation.get();
        Calibration calibration = camera.calibration();
        return stated == null
                ? camera
                : new Camera(calibration.withPhoto(calibration.photo().withOrientation(stated)));
    }

    private static Camera onLine(ClusterOptions line, String name) {
        try (Cluster cluster = line.connect()) {
            Map<String, String> cameras = GalleryClient.of(cluster).latest().cameras();
            String json = cameras.get(name);
            if (json == null) {
                throw new IllegalArgumentException(name + ": no such file, and no such camera on the line, which has "
                        + (cameras.isEmpty() ? "none" : String.join(", ", new TreeSet<>(cameras.keySet()))));
            }
            return Camera.parse(json);
        }
    }

    /** The command's flags that name a line, at whatever depth they are mixed in. */
    private static @Nullable ClusterOptions line(CommandSpec spec) {
        return spec.userObject() instanceof ClusterOptions line
                ? line
                : spec.mixins().values().stream()
                        .map(CameraOption::line)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }
}
