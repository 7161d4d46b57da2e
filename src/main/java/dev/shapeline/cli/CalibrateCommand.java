package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.calibrate.BoardCalibration;
import dev.shapeline.input.calibrate.Calibrated;
import dev.shapeline.input.calibrate.CalibrationReport;
import dev.shapeline.input.calibrate.Chessboard;
import dev.shapeline.input.calibrate.DiscCalibration;
import dev.shapeline.input.calibrate.LensFile;
import dev.shapeline.input.calibrate.PointCalibration;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.support.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "calibrate",
        description =
                "Find how a camera sees the belt, from a round part, a chessboard, robot points or OpenCV's figures.")
final class CalibrateCommand implements Runnable {
    @Option(names = "--out", required = true, paramLabel = "CAMERA", description = "The camera file to write.")
    private Path out = Path.of("");

    @Option(
            names = "--disc",
            paramLabel = "IMAGE",
            description = "A photo with a round part: gives the pixels' aspect.")
    private @Nullable Path disc;

    @Option(
            names = "--diameter",
            paramLabel = "MM",
            converter = TeachingOptions.Positive.class,
            description = "That part's outer diameter: gives the scale.")
    private @Nullable Double diameter;

    @Option(
            names = "--board",
            paramLabel = "NxM",
            converter = ReadingOptions.Size.class,
            description = "A chessboard's inner corners, such as 9x6.")
    private @Nullable ImageSize board;

    @Option(
            names = "--square",
            paramLabel = "MM",
            converter = TeachingOptions.Positive.class,
            description = "The side of its squares.")
    private @Nullable Double square;

    @Option(names = "--plane", paramLabel = "IMAGE", description = "A photo of it lying on the belt.")
    private @Nullable Path plane;

    @Parameters(
            paramLabel = "IMAGE",
            description = "More photos of it, or folders, from all over the view: these give the lens.")
    private List<Path> views = new ArrayList<>();

    @Option(names = "--points", paramLabel = "CSV", description = "Rows of col,row,x,y: pixels, and the robot's mm.")
    private @Nullable Path points;

    @Option(
            names = "--lens",
            paramLabel = "FILE",
            description =
                    "Take the lens from OpenCV's YAML, XML or JSON, or from a camera file. Add --points or --plane for the belt.")
    private @Nullable Path lens;

    @Option(
            names = "--image-size",
            paramLabel = "WxH",
            converter = ReadingOptions.Size.class,
            description = "The camera's, where no photo shows it. Other sizes are then refused.")
    private @Nullable ImageSize imageSize;

    @Option(names = "--background", paramLabel = "IMAGE", description = "A photo of the empty scene, for --disc.")
    private @Nullable Path background;

    @Option(names = "--force", description = "Write the camera file even if it would measure parts wrongly.")
    private boolean force;

    @Mixin
    private PhotoOptions photo;

    @Override
    public void run() {
        requireOneWay();
        PhotoSettings settings = photo.settings();
        Calibrated result = calibrated(settings);
        ImageSize size = result.calibration().imageSize();
        if (imageSize != null && !imageSize.equals(size)) {
            throw new IllegalArgumentException("the photos are of another size than --image-size");
        }
        PhotoSettings.Roi roi = settings.roi();
        if (roi != null && size != null && !roi.fits(size)) {
            throw new IllegalArgumentException("--roi reaches outside the image");
        }
        result.doubts().forEach(Messages::warn);
        if (!force && !result.faults().isEmpty()) {
            throw new IllegalArgumentException(String.join("; ", result.faults())
                    + ". Parts would be measured wrongly, so no camera file is written; --force writes it");
        }
        result.faults().forEach(Messages::warn);
        if (size == null) {
            Messages.warn("without --image-size, an image of a higher resolution cannot be refused");
        }
        Camera camera = result.camera(settings);
        OutputFile.write(out, camera.json().getBytes(UTF_8));
        CalibrationReport.lines(result, camera).forEach(line -> Listing.line(TerminalText.line(line)));
    }

    private void requireOneWay() {
        long chess = Stream.of(board, square, plane).filter(Objects::nonNull).count();
        long ways = Stream.of(disc, points).filter(Objects::nonNull).count() + (chess > 0 ? 1 : 0);
        if (ways > 1 || (ways == 0 && lens == null) || (disc != null && lens != null)) {
            throw new IllegalArgumentException(
                    "give one of --disc, --board and --points; --lens goes alone, or with either of the last two");
        }
        if (chess < 3 && (chess > 0 || !views.isEmpty())) {
            throw new IllegalArgumentException("a chessboard needs --board, --square and --plane");
        }
        if (disc == null && (diameter != null || background != null)) {
            throw new IllegalArgumentException("--diameter and --background go with --disc");
        }
        Path target = out.toAbsolutePath().normalize();
        if (Stream.concat(Stream.of(disc, plane, points, lens, background), views.stream())
                .anyMatch(in -> in != null && in.toAbsolutePath().normalize().equals(target))) {
            throw new IllegalArgumentException(out + ": --out would replace an input");
        }
    }

    private Calibrated calibrated(PhotoSettings settings) {
        if (disc != null) {
            return DiscCalibration.of(file(disc), background, settings, diameter, Messages::warn);
        }
        Calibrated imported = lens == null ? null : LensFile.read(file(lens), imageSize);
        Calibration known = imported == null ? null : imported.calibration();
        if (points != null) {
            return PointCalibration.of(file(points), known == null ? imageSize : known.imageSize(), known);
        }
        if (board != null && square != null && plane != null) {
            return BoardCalibration.of(
                    new Chessboard((int) board.width(), (int) board.height(), square),
                    plane,
                    views,
                    known,
                    settings,
                    Messages::warn);
        }
        return requireNonNull(imported);
    }

    private static InputFile file(Path path) {
        return new InputFile(path, false, null);
    }
}
