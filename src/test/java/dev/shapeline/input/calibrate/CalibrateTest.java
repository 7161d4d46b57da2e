package dev.shapeline.input.calibrate;

import static dev.shapeline.testing.ExampleStation.FOLDER;
import static dev.shapeline.testing.ExampleStation.forRobot;
import static dev.shapeline.testing.ExampleStation.onBelt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.table.PointPairs;
import dev.shapeline.testing.ExampleStation;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrateTest {
    private static final ImageSize SIZE = new ImageSize(ExampleStation.WIDTH, ExampleStation.HEIGHT);
    private static final Chessboard BOARD = new Chessboard(9, 6, 16);
    private static final Path BELT = FOLDER.resolve("belt.jpg");

    @TempDir
    Path folder;

    private static InputFile source(Path file) {
        return new InputFile(file, false, null);
    }

    private InputFile file(String text) throws IOException {
        return source(Files.writeString(folder.resolve("given.txt"), text));
    }

    /** Rows for a grid of pixels that spans a share of the image's width, with noise of 0.2 pixels. */
    private static List<String> rows(int columns, int rows, double share, long seed) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < columns * rows; i++) {
            Point pixel = new Point(
                    40 + share * 720 * (i % columns) / (columns - 1),
                    40 + 520.0 * Math.floorDiv(i, columns) / (rows - 1));
            Point robot = forRobot(onBelt(pixel));
            lines.add(String.format(
                    Locale.ROOT,
                    "%.2f,%.2f,%.4f,%.4f",
                    pixel.x() + 0.2 * random.nextGaussian(),
                    pixel.y() + 0.2 * random.nextGaussian(),
                    robot.x(),
                    robot.y()));
        }
        return lines;
    }

    private Calibrated points(List<String> rows) throws IOException {
        return PointCalibration.of(file("col,row,x,y\n" + String.join("\n", rows)), SIZE, null);
    }

    /** The largest error in mm, over all that is covered. */
    private static double worst(Calibrated result, UnaryOperator<Point> truth) {
        Calibration calibration = result.calibration();
        return IntStream.range(0, 40 * 30)
                .mapToObj(i -> new Point(10 + 20 * (i % 40), 10 + 20 * Math.floorDiv(i, 40)))
                .filter(pixel -> calibration.covers().contains(pixel.x(), pixel.y()))
                .mapToDouble(pixel -> calibration.locate(pixel).distance(truth.apply(onBelt(pixel))))
                .max()
                .orElseThrow();
    }

    @Test
    void boardsGiveTheBeltFromTheirFirstCorner() {
        Calibrated result = BoardCalibration.of(
                BOARD,
                BELT,
                List.of(FOLDER.resolve("boards"), BELT, FOLDER.resolve("scene.jpg")),
                null,
                PhotoSettings.AUTOMATIC,
                warning -> {});
        assertThat(worst(result, at -> new Point(at.x() - 56, at.y() - 50))).isLessThan(0.3);
        Point middle = onBelt(new Point(400, 300));
        assertThat(result.calibration()
                        .locate(new Point(400, 300))
                        .distance(new Point(middle.x() - 56, middle.y() - 50)))
                .isLessThan(0.02);
        assertThat(result.basis()).startsWith("5 views");
        assertThat(result.doubts()).singleElement().asString().contains("scene.jpg", "no chessboard");
    }

    @Test
    void aWrongBoardAndAPhotoOfAnotherSizeAreRefusedByName() throws IOException {
        assertThatThrownBy(() -> BoardCalibration.of(
                        new Chessboard(10, 7, 16), BELT, List.of(), null, PhotoSettings.AUTOMATIC, warning -> {}))
                .hasMessageContainingAll("belt.jpg", "10x7", "but one with 9x6");
        Path small = folder.resolve("small.png");
        ImageIO.write(new BufferedImage(64, 48, BufferedImage.TYPE_BYTE_GRAY), "png", small.toFile());
        assertThatThrownBy(() ->
                        BoardCalibration.of(BOARD, BELT, List.of(small), null, PhotoSettings.AUTOMATIC, warning -> {}))
                .hasMessageContainingAll("small.png", "another size");
    }

    @ParameterizedTest
    @CsvSource({"5, 4, 1", "3, 3, 1", "4, 4, 0.3", "7, 5, 0.5"})
    void whateverPointsCoverIsRight(int columns, int rows, double share) throws IOException {
        for (int seed = 0; seed < 5; seed++) {
            Calibrated result = points(rows(columns, rows, share, seed));
            assertThat(result.doubts()).isEmpty();
            assertThat(worst(result, ExampleStation::forRobot)).isLessThan(0.75);
            assertThat(result.calibration().covers().contains(760, 300)).isEqualTo(share == 1);
        }
    }

    @Test
    void mistypedAndSwappedPointsAreNamedAndLeftOut() throws IOException {
        List<String> rows = rows(6, 5, 1, 1);
        rows.set(8, rows.get(8).replaceFirst("^3", "8"));
        String[] one = rows.get(14).split(",", 3);
        String[] other = rows.get(15).split(",", 3);
        rows.set(14, one[0] + "," + one[1] + "," + other[2]);
        rows.set(15, other[0] + "," + other[1] + "," + one[2]);
        Calibrated result = PointCalibration.of(file(String.join("\n", rows)), null, null);
        assertThat(result.doubts()).hasSize(3).anyMatch(doubt -> doubt.contains("line 9:"));
        assertThat(result.rms()).isLessThan(0.4);
    }

    @Test
    void fourPointsGiveTheTiltAndAWarning() throws IOException {
        Calibrated result = points(List.of("100,100,0,0", "700,120,180,0", "650,500,180,130", "140,480,0,130"));
        assertThat(result.calibration().locate(new Point(650, 500)).distance(new Point(180, 130)))
                .isLessThan(1e-4);
        assertThat(result.calibration().covers().contains(790, 590)).isFalse();
        assertThat(result.doubts()).singleElement().asString().contains("4 points");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      10,10,0,0 500,10,50,0 10,400,0,40 | too few
      10,10,0,0 500,10,50,0 10,400,0,40 10,400,0,40 | too few
      10,10,0,0 100,100,9,9 200,200,19,19 300,300,29,29 400,401,39,39 | collinear
      10,10,0,0 200,10,19,0 400,10,39,0 10,400,0,40 | collinear
      10,10,0,0 500,10,50,0 10,400,50,40 500,400,0,40 | belong together
      10,10,0,0 500,10,50,0 10,400,0,40 900,400,90,40 | line 5: the pixel lies outside
      10,10,0,0 500,10,50,0 10,400,0,40 500,400,50 | line 5: a coordinate is missing
      """)
    void badPointsAreRefused(String rows, String message) {
        assertThatThrownBy(() -> points(List.of(rows.split(" "))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void columnsAreFoundByNameAndOtherUnitsRefused() throws IOException {
        assertThat(PointPairs.read(file("Cell 3\n\nName;X (mm);Y (mm);Row;Col\nP1;1,5;2,5;30;40\n")))
                .containsExactly(new PointPairs.Pair(4, new Point(40, 30), new Point(1.5, 2.5)));
        assertThatThrownBy(() -> PointPairs.read(file("col,row,x (in),y (in)\n1,2,3,4\n")))
                .hasMessageContaining("mm");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                """
    %YAML:1.0
    image_width: 800
    image_height: 600
    camera_matrix: !!opencv-matrix
       rows: 3
       cols: 3
       dt: d
       data: [ 5.0e+02, 0., 406., 0.,
          510., 295., 0., 0., 1. ]
    distortion_coefficients: !!opencv-matrix
       rows: 5
       cols: 1
       dt: d
       data: [ -6.e-02, 0.01, 0., 0., 0. ]
    avg_reprojection_error: 0.39
    """,
                """
    <opencv_storage><cameraMatrix type_id="opencv-matrix"><rows>3</rows><cols>3</cols><dt>d</dt>
    <data>500. 0. 406. 0. 510. 295. 0. 0. 1.</data></cameraMatrix>
    <distCoeffs type_id="opencv-matrix"><rows>1</rows><cols>4</cols><dt>d</dt><data>-0.06 0.01 0. 0.</data></distCoeffs></opencv_storage>
    """,
                "{\"ret\": 0.2, \"mtx\": [[500, 0, 406], [0, 510, 295], [0, 0, 1]], \"dist\": [[-0.06, 0.01, 0, 0, 0]], \"rvecs\": [[1, 2]]}"
            })
    void openCvsFilesGiveTheLens(String text) throws IOException {
        Calibration lens = LensFile.read(file(text), null).calibration();
        assertThat(lens.lens().matrix()).containsExactly(500, 510, 406, 295);
        assertThat(lens.lens().distortion()).containsExactly(-0.06, 0.01, 0, 0, 0, 0, 0, 0);
        assertThatThrownBy(() -> LensFile.read(file(text + text), null)).hasMessageContaining("one camera_matrix");
        assertThatThrownBy(() -> LensFile.read(file(text + "distortion_model: equidistant"), null))
                .hasMessageContaining("fisheye");
    }

    @Test
    void aKnownLensNeedsOnlyFourPoints() throws IOException {
        Calibration lens = LensFile.read(
                        file(new Camera(points(rows(7, 5, 1, 1)).calibration()).json()), null)
                .calibration();
        assertThat(worst(
                        PointCalibration.of(file(String.join("\n", rows(2, 2, 1, 2))), SIZE, lens),
                        ExampleStation::forRobot))
                .isLessThan(0.3);
    }

    private static Shape round(int corners, double radius) {
        return Shape.of(
                        "disc",
                        null,
                        Ring.of(IntStream.range(0, 2 * corners)
                                .mapToDouble(i -> 200
                                        + radius
                                                * (i % 2 == 0
                                                        ? Math.cos(Math.PI * i / corners) / 1.3
                                                        : Math.sin(Math.PI * (i - 1) / corners)))
                                .toArray()))
                .withFrame(SIZE);
    }

    @Test
    void aDiscGivesAspectAndScaleAndANutDoesNot() {
        InputFile photo = source(Path.of("disc.png"));
        Calibration found = DiscCalibration.of(photo, List.of(round(6, 90), round(200, 50)), 1, 10.0)
                .calibration();
        assertThat(found.locate(new Point(100, 100)).distance(new Point(13, 10)))
                .isLessThan(0.01);
        assertThatThrownBy(() -> DiscCalibration.of(photo, List.of(round(6, 90)), 1, null))
                .hasMessageContaining("no round part");
        assertThatThrownBy(() -> DiscCalibration.of(photo, List.of(round(200, 50), round(200, 30)), 1, 10.0))
                .hasMessageContaining("different sizes");
    }
}
