package dev.shapeline.core.camera;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.testing.Samples;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CameraTest {
    private static final ImageSize SIZE = new ImageSize(1600, 1200);
    private static final Lens BENT = new Lens(1500, 1510, 790, 615, -0.25, 0.08, 0.001, -0.0005, -0.01, 0.02, 0, 0);
    private static final Shape ELL = Samples.ELL
            .withMmPerUnit(1.0)
            .withTeaching(Teaching.NONE
                    .withTolerance(0.05)
                    .withPickPoint(new Point(10, 5))
                    .withFlippedLabel("other hand"));

    /** Tilted, and turned in a robot's frame of either hand. */
    private static Camera camera(double degrees, boolean mirrored) {
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        double hand = mirrored ? -1 : 1;
        Homography toRobot = new Homography(0.1, 0, 0, 0, 0.11, 0, -5e-5, -9e-5, 1)
                .then(new Homography(cos, -sin, 400, hand * sin, hand * cos, -200, 0, 0, 1));
        return new Camera(new Calibration(
                SIZE, BENT, toRobot, true, Ring.of(20, 20, 1500, 20, 1500, 1150, 20, 1150), PhotoSettings.AUTOMATIC));
    }

    private static Shape seen(Camera camera, Similarity onPlane) {
        return Shape.of("q", null, ELL.outline().resample(400).moved(onPlane).mapped(camera::toPixels))
                .withCamera("c");
    }

    @Property(tries = 200, seed = "1")
    void pixelsSurviveTheWayThereAndBack(
            @ForAll @DoubleRange(max = 1600) double x,
            @ForAll @DoubleRange(max = 1200) double y,
            @ForAll boolean mirrored) {
        Camera camera = camera(70, mirrored);
        assertThat(camera.toPixels(camera.toPlane(new Point(x, y))).distance(new Point(x, y)))
                .isLessThan(1e-4);
    }

    @Test
    void theLensIsOpenCVs() {
        // By cv2.projectPoints, for the ray (0.4, -0.3, 1).
        assertThat(BENT.distort(new Point(790 + 0.4 * 1500, 615 - 0.3 * 1510))
                        .distance(new Point(1351.805784, 191.072571)))
                .isLessThan(1e-5);
    }

    @Property(tries = 20, seed = "1")
    void aRobotsAxesChangeNeitherHandNorPlace(
            @ForAll @DoubleRange(max = 360) double robot,
            @ForAll boolean mirrored,
            @ForAll @DoubleRange(max = 360) double angle,
            @ForAll boolean flipped) {
        Camera camera = camera(robot, mirrored);
        Point middle = camera.toPlane(new Point(800, 600));
        Similarity lay = Similarity.of(1, angle, 0, 0, flipped);
        Point centre = lay.apply(new Point(30, 20));
        lay = Similarity.of(1, angle, middle.x() - centre.x(), middle.y() - centre.y(), flipped);
        Shape query = seen(camera, lay);
        Pipeline empty = new Pipeline(MatchSettings.of(Map.of()));

        Answer answer = empty.with(new Gallery(List.of(empty.teach(ELL)), null, Map.of("c", camera), Recipes.NONE))
                .decide(query);

        assertThat(query.outline().signedArea() < 0).isEqualTo(flipped);
        assertThat(answer.label()).isEqualTo(flipped ? "other hand" : "ell");
        World world = requireNonNull(requireNonNull(answer.fit()).world());
        Point pick = camera.calibration().locate(camera.toPixels(lay.apply(new Point(10, 5))));
        Point ahead = camera.calibration().locate(camera.toPixels(lay.apply(new Point(11, 5))));
        assertThat(pick.distance(new Point(world.x(), world.y()))).isLessThan(0.01);
        assertThat(Math.cos(Math.toRadians(world.rotationDeg()))).isCloseTo(ahead.x() - pick.x(), within(1e-3));
        assertThat(Math.sin(Math.toRadians(world.rotationDeg()))).isCloseTo(ahead.y() - pick.y(), within(1e-3));
    }

    @Test
    void longEdgesBendAndTheGridIsCarried() {
        Camera camera = camera(0, false);
        Shape corrected = camera.correct(
                Shape.of("q", null, Ring.of(100, 100, 1400, 100, 1400, 400)).withGrid(PixelGrid.PIXEL_CENTRES));
        Ring back = corrected.outline().resample(500).mapped(camera::toPixels);
        assertThat(IntStream.range(0, 500).mapToDouble(back::y).min().orElseThrow())
                .isCloseTo(100, within(0.02));
        assertThat(requireNonNull(corrected.grid()).step()).isBetween(0.1, 0.14);
        assertThat(corrected.mmPerUnit()).isOne();
    }

    @Test
    void whatTheCalibrationDoesNotHoldForIsRefused() {
        Camera camera = camera(0, true);
        Shape part = Shape.of("q", null, Ring.of(100, 100, 300, 100, 300, 200));
        assertThatThrownBy(() -> camera.correct(part.withFrame(new ImageSize(800, 600))))
                .isInstanceOf(CameraException.class)
                .hasMessageContaining("800 x 600");
        assertThatThrownBy(() -> camera.correct(part.moved(Similarity.of(1, 0, 1250, 0, false))))
                .isInstanceOf(CameraException.class)
                .hasMessageContaining("outside the region");
        assertThatThrownBy(() -> camera.correct(part.moved(Similarity.of(1, 0, -100, 0, false))))
                .hasMessageContaining("clipped");
    }

    @Test
    void aFileReadsBackEqual() {
        Camera camera = new Camera(camera(33, true)
                .calibration()
                .withPhoto(new PhotoSettings(
                        90.0,
                        new PhotoSettings.Roi(1, 2, 300, 400),
                        true,
                        false,
                        50.0,
                        Gamma.SRGB,
                        Gamma.power(1.8),
                        6)));
        assertThat(Camera.parse(camera.json()))
                .isEqualTo(camera)
                .hasSameHashCodeAs(camera)
                .isNotEqualTo(camera(33, true));
        assertThat(Camera.parse(camera.json()).calibration().photo())
                .isEqualTo(camera.calibration().photo());
    }

    @Test
    void aFileOfVersion1IsWrittenAsItWasAndItsVersionMayHaveAPoint() {
        String file = """
                {
                  "shapelineCamera": 1,
                  "homography": [1.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,1.0],
                  "unit": "mm",
                  "photo": {"threshold":90.0,"roi":{"x":1,"y":2,"width":30,"height":40},"ignoreHoles":true,"byColour":false,"minArea":50.0}
                }
                """;
        assertThat(Camera.parse(file.replace("Camera\": 1", "Camera\": 1.0")).json())
                .isEqualTo(file);
    }

    @Test
    void withoutASizeAnImageTooSmallForTheCalibrationIsRefused() {
        Camera camera = Camera.parse(camera(0, false).json().replaceFirst(".*imageSize.*", ""));
        Shape part = Shape.of("part", null, Ring.of(100, 100, 200, 100, 200, 150));
        assertThat(camera.correct(part.withFrame(SIZE)).mmPerUnit()).isEqualTo(1);
        assertThatThrownBy(() -> camera.correct(part.withFrame(new ImageSize(800, 600))))
                .hasMessageContaining("a larger size");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      "shapelineCamera": 1 | "shapelineCamera": 3 | version 3
      "shapelineCamera": 1 | "points": 1 | not a camera file
      "covers" | "cover" | no field "cover"
      "mm" | "inch" | unit must be
      -0.25 | -2.5 | folds the image
      1500.0,1510.0 | 1500.0 | matrix needs 4 numbers
      [1500.0,20.0] | [500.0,900.0] | convex
      """)
    void aDamagedFileIsRefusedByName(String good, String bad, String message) {
        assertThatThrownBy(() -> Camera.parse(camera(0, false).json().replace(good, bad)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Property(tries = 400, seed = "1")
    void anyDamageGivesACameraOrAMessage(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(camera(0, false).json());
        int at = random.nextInt(text.length());
        List<String> scraps = List.of("", "null", "-", "9e99", "[", "]", ",", "\"", "{}", "0");
        text.replace(at, at + random.nextInt(8), scraps.get(random.nextInt(scraps.size())));
        try {
            Camera camera = Camera.parse(text.toString());
            assertThat(Camera.parse(camera.json())).isEqualTo(camera);
        } catch (IllegalArgumentException e) {
            assertThat(e.getMessage()).isNotBlank();
        }
    }
}
