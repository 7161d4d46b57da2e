package dev.shapeline.input.calibrate;

import static dev.shapeline.testing.PhotoBytes.covered;
import static dev.shapeline.testing.PhotoBytes.encoded;
import static dev.shapeline.testing.PhotoBytes.exposed;
import static dev.shapeline.testing.PhotoBytes.withChunk;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.testing.PhotoBytes.Scene;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardCurveTest {
    private static final double SIDE = 27.3;
    private static final double TURN = 0.13;

    @TempDir
    Path folder;

    /** A board of so many inner corners under a sloping light. {@code ink}: how far black has spread, in pixels. */
    private static byte[] board(int across, int down, Gamma gamma, double sigma, double ink, double white) {
        Scene scene = (x, y, channel) -> {
            double u = (x - 200) * Math.cos(TURN) + (y - 150) * Math.sin(TURN) + SIDE * (across + 1) / 2;
            double v = (y - 150) * Math.cos(TURN) - (x - 200) * Math.sin(TURN) + SIDE * (down + 1) / 2;
            double paper = 1 - between(u, 0, SIDE * (across + 1), sigma) * between(v, 0, SIDE * (down + 1), sigma);
            for (int i = Math.max(0, (int) (u / SIDE) - 1); i <= Math.min(across, u / SIDE + 1); i++) {
                for (int j = Math.max(0, (int) (v / SIDE) - 1); j <= Math.min(down, v / SIDE + 1); j++) {
                    paper += (i + j)
                            % 2
                            * between(u, i * SIDE + ink, (i + 1) * SIDE - ink, sigma)
                            * between(v, j * SIDE + ink, (j + 1) * SIDE - ink, sigma);
                }
            }
            return (0.04 + (white - 0.04) * paper) * (1 - x / 2000.0);
        };
        return encoded(
                exposed(new BufferedImage(400, 300, BufferedImage.TYPE_BYTE_GRAY), scene, gamma, 255, 1.5 / 255),
                "png");
    }

    private static double between(double at, double from, double to, double sigma) {
        return covered((at - from) / sigma) - covered((at - to) / sigma);
    }

    private Calibrated calibrated(int across, int down, byte[] photo, PhotoSettings given) throws IOException {
        Path plane = Files.write(folder.resolve("plane.png"), photo);
        return BoardCalibration.of(new Chessboard(across, down, 10), plane, List.of(), null, given, warning -> {});
    }

    @ParameterizedTest
    @CsvSource({"srgb, 0.7, 0", "srgb, 2, 0", "1, 1, 0", "1.6, 1.2, 0", "2.6, 1, 0", "1, 1.5, 0.3", "srgb, 1.5, -0.3"})
    void theCurveIsFoundWhateverTheInkHasDone(String curve, double sigma, double ink) throws IOException {
        Gamma gamma = Gamma.parse(curve);
        Calibrated result = calibrated(9, 6, board(9, 6, gamma, sigma, ink, 0.85), PhotoSettings.AUTOMATIC);
        Gamma found = requireNonNull(result.calibration().photo().foundGamma(), result.curve());
        assertThat(found.mix(0.2, 0.9)).as(result.curve()).isCloseTo(gamma.mix(0.2, 0.9), within(0.006));
        assertThat(result.faults()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"9, 6, 0.3, 0.85, too sharp", "4, 3, 1, 0.85, too few", "9, 6, 1, 1.5, overexposed"})
    void whatCannotBeToldIsNotGuessed(int across, int down, double sigma, double white, String why) throws IOException {
        Calibrated result =
                calibrated(across, down, board(across, down, Gamma.SRGB, sigma, 0, white), PhotoSettings.AUTOMATIC);
        assertThat(result.calibration().photo().foundGamma()).isNull();
        assertThat(result.curve()).contains("not found", why);
    }

    @Test
    void aFileThatStatesTheWrongCurveIsAFaultUntilTheRightOneIsGiven() throws IOException {
        byte[] lying = withChunk(board(9, 6, Gamma.LINEAR, 1, 0, 0.85), "sRGB", new byte[1]);
        assertThat(calibrated(9, 6, lying, PhotoSettings.AUTOMATIC).faults())
                .singleElement()
                .asString()
                .contains("states the gamma srgb", "--gamma 1");
        assertThat(calibrated(9, 6, lying, PhotoSettings.AUTOMATIC.withGamma(Gamma.LINEAR))
                        .faults())
                .isEmpty();
    }
}
