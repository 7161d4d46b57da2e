package dev.shapeline.input.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One lens for photos of 800 x 600, as each tool writes it. MATRIX and BEND stand for its numbers. */
class LensFileTest {
    private static InputFile file(Path folder, String text) throws IOException {
        String whole =
                text.replace("MATRIX", "500, 0, 406, 0, 510, 295, 0, 0, 1").replace("BEND", "-0.06, 0.01, 0, 0");
        return new InputFile(Files.writeString(folder.resolve("lens"), whole.replace('\'', '"')), false, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'camera_matrix': [MATRIX], 'distortion_coefficients': [BEND], 'img_size': [800, 600]}",
                "{'mtx': [MATRIX], 'dist': [[BEND]], 'image_shape': [600, 800, 3], 'pattern_size': [9, 6]}",
                "{'K': [MATRIX], 'D': [BEND], 'resolution': '800x600'}",
                "<cameraResolution>\n 800 600</cameraResolution><cameraMatrix type_id='opencv-matrix'><rows>3</rows>"
                        + "<data>MATRIX</data></cameraMatrix><dist_coeffs type_id='opencv-matrix'><data>BEND</data></dist_coeffs>",
                "{'resolution': {'width': 800.0, 'height': 600.0}, 'cameraIntrinsics': {'rows': 3, 'cols': 3, 'type': 6,"
                        + " 'data': [MATRIX]}, 'distCoeffs': {'rows': 1, 'cols': 8, 'type': 6, 'data': [BEND, 0, 0, 0, 0]},"
                        + " 'calobjectSize': {'width': 7.0, 'height': 7.0}, 'lensmodel': 'LENSMODEL_OPENCV'}",
                "height: 600\nwidth: 800\nD: [BEND]\nK: [MATRIX]\nroi:\n  height: 0\n  width: 0",
                "cam0:\n  distortion_coeffs: [BEND]\n  distortion_model: radtan\n  intrinsics: [500, 510, 406, 295]\n"
                        + "  resolution: [800, 600]"
            })
    void theLensComesWithTheSizeOfItsPhotos(String text, @TempDir Path folder) throws IOException {
        InputFile file = file(folder, text);
        Calibration read = LensFile.read(file, null).calibration();
        assertThat(read.lens().matrix()).containsExactly(500, 510, 406, 295);
        assertThat(read.lens().distortion()).containsExactly(-0.06, 0.01, 0, 0, 0, 0, 0, 0);
        assertThat(read.imageSize()).isEqualTo(new ImageSize(800, 600));
        assertThatThrownBy(() -> LensFile.read(file, new ImageSize(1024, 768)))
                .hasMessageContaining("another size, 800 x 600");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LENSMODEL_STEREOGRAPHIC", "OPENCV_FISHEYE", "KannalaBrandt8"})
    void anotherModelOfLensIsRefused(String model, @TempDir Path folder) throws IOException {
        InputFile file = file(folder, "{'K': [MATRIX], 'D': [BEND], 'model': '" + model + "'}");
        assertThatThrownBy(() -> LensFile.read(file, null)).hasMessageContaining("ordinary lens model");
    }
}
