package dev.shapeline.line.web.page.change;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Resizing;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.Upload;
import dev.shapeline.input.calibrate.BoardCalibration;
import dev.shapeline.input.calibrate.Calibrated;
import dev.shapeline.input.calibrate.CalibrationReport;
import dev.shapeline.input.calibrate.Chessboard;
import dev.shapeline.input.calibrate.DiscCalibration;
import dev.shapeline.input.source.InputFile;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What an operator has typed about photos to calibrate from: a chessboard's, of which the first lies on the belt, or a round part's. */
public final class CalibrationForm {
    private final UnaryOperator<String> field;

    public CalibrationForm(UnaryOperator<String> field) {
        this.field = field;
    }

    /** Calibrates as {@code calibrate} does, and installs the camera. {@code report} is told what was found. */
    public Plan plan(DroppedFiles dropped, Consumer<String> report) {
        String name = Shape.composed(field.apply("camera").strip());
        CameraInput.requireName(name);
        List<InputFile> photos = dropped.photos();
        Plan install = line -> {
            List<String> warnings = new CopyOnWriteArrayList<>();
            PhotoSettings kept = stated(line.gallery().cameras().get(name));
            Calibrated result = Upload.decoding(photos, () -> calibrated(photos, kept, warnings::add));
            if (!result.faults().isEmpty()) {
                throw new IllegalArgumentException(
                        "this calibration would measure parts wrongly: " + String.join("; ", result.faults()));
            }
            Camera camera = result.camera(kept);
            CalibrationReport.lines(result, camera).forEach(report);
            return GalleryPlans.camera(name, camera)
                    .on(line)
                    .warning(result.doubts())
                    .warning(warnings);
        };
        return field.apply("follow").isEmpty() ? install : install.then(Resizing.followCamera(List.of(), name));
    }

    /** A camera keeps the photo settings that it has, since the form has no field for them. A board finds the curve anew. */
    private PhotoSettings stated(@Nullable String calibration) {
        try {
            PhotoSettings had = calibration == null
                    ? PhotoSettings.AUTOMATIC
                    : Camera.parse(calibration).calibration().photo();
            return had.withOrientation(had.knownOrientation()).withFoundGamma(isBoard() ? null : had.foundGamma());
        } catch (IllegalArgumentException unusable) {
            return PhotoSettings.AUTOMATIC;
        }
    }

    private boolean isBoard() {
        return field.apply("from").equals("board");
    }

    private Calibrated calibrated(List<InputFile> photos, PhotoSettings settings, Consumer<String> warnings) {
        if (isBoard()) {
            Chessboard board = new Chessboard(
                    Typed.whole("number of corners", field.apply("across")),
                    Typed.whole("number of corners", field.apply("down")),
                    Typed.positive("side of a square", field.apply("square"), "mm"));
            return BoardCalibration.of(
                    board, photos.get(0), photos.subList(1, photos.size()), null, settings, warnings);
        }
        if (photos.size() > 1) {
            throw new IllegalArgumentException("a round part takes one photo");
        }
        return DiscCalibration.of(
                photos.get(0), null, settings, Typed.positive("diameter", field.apply("diameter"), "mm"), warnings);
    }
}
