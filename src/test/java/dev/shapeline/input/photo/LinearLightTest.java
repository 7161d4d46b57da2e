package dev.shapeline.input.photo;

import static dev.shapeline.core.camera.PhotoSettings.AUTOMATIC;
import static dev.shapeline.testing.PhotoBytes.covered;
import static dev.shapeline.testing.PhotoBytes.encoded;
import static dev.shapeline.testing.PhotoBytes.exif;
import static dev.shapeline.testing.PhotoBytes.exposed;
import static dev.shapeline.testing.PhotoBytes.joined;
import static dev.shapeline.testing.PhotoBytes.text;
import static dev.shapeline.testing.PhotoBytes.withChunk;
import static dev.shapeline.testing.PhotoBytes.withExif;
import static dev.shapeline.testing.PhotoBytes.withProfile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.testing.PhotoBytes.Scene;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.DeflaterInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A washer of radii 55 and 30, blurred in light and then stored by a curve. */
class LinearLightTest {
    private static final InputFile SOURCE = new InputFile(Path.of("photo"), false, null);
    private static final Point CENTRE = new Point(90.3, 80.6);
    private static final double NOISE = 1.5 / 255;
    private static final PhotoSettings SRGB = AUTOMATIC.withGamma(Gamma.SRGB);
    private static final Scene BACKLIT = washer(1.5, 0.04, 0.85);

    private static Scene washer(double sigma, double part, double ground) {
        return (x, y, channel) -> {
            double radius = CENTRE.distance(new Point(x, y));
            return ground + (part - ground) * covered(Math.min(55 - radius, radius - 30) / sigma);
        };
    }

    private static BufferedImage image(int type) {
        return new BufferedImage(200, 160, type);
    }

    private static byte[] grey(Scene scene, Gamma gamma, String format) {
        return encoded(exposed(image(BufferedImage.TYPE_BYTE_GRAY), scene, gamma, 255, NOISE), format);
    }

    private static byte[] colour(Scene scene, Gamma gamma, String format) {
        return encoded(exposed(image(BufferedImage.TYPE_INT_RGB), scene, gamma, 255, NOISE), format);
    }

    private static List<Shape> read(byte[] file, PhotoSettings settings) throws IOException {
        return new PhotoReader(new ReadOptions(null, List.of(), settings, null, false, warning -> {}))
                .read(SOURCE, file);
    }

    private static double radius(Ring ring) {
        return Math.sqrt(Math.abs(ring.signedArea()) / Math.PI);
    }

    /** How far each edge lies outside the true one, in pixels. */
    private static double bias(byte[] file, PhotoSettings settings) throws IOException {
        List<Shape> shapes = read(file, settings);
        assertThat(shapes).hasSize(1);
        assertThat(shapes.get(0).holes()).hasSize(1);
        return (radius(shapes.get(0).outline()) - radius(shapes.get(0).holes().get(0)) - 25) / 2;
    }

    private static double roughness(byte[] file, PhotoSettings settings) throws IOException {
        Ring ring = read(file, settings).get(0).outline();
        double radius = radius(ring);
        return Math.sqrt(IntStream.range(0, ring.size())
                .mapToDouble(i -> Math.pow(CENTRE.distance(ring.point(i)) - radius, 2))
                .average()
                .orElseThrow());
    }

    private static PhotoSettings threshold(double level) {
        return new PhotoSettings(level, null, false, false, null, null, null, null);
    }

    @Property(tries = 40, seed = "1")
    void noCurveMovesAnEdge(
            @ForAll @DoubleRange(min = 1, max = 2.8) double exponent,
            @ForAll boolean srgb,
            @ForAll @DoubleRange(min = 0.6, max = 2.5) double sigma,
            @ForAll @DoubleRange(min = 0.3, max = 0.9) double light,
            @ForAll boolean backlit)
            throws IOException {
        Gamma gamma = srgb ? Gamma.SRGB : Gamma.power(exponent);
        byte[] photo = grey(washer(sigma, backlit ? 0.02 : light, backlit ? light : 0.02), gamma, "png");
        assertThat(bias(photo, AUTOMATIC.withGamma(gamma))).isCloseTo(0, within(0.03 * sigma));
    }

    @ParameterizedTest
    @CsvSource({
        "0.04, 0.04, 0.04, 0.8, 0.8, 0.8, false",
        "0.5, 0.02, 0.02, 0.8, 0.8, 0.7, false",
        "0.7, 0.5, 0.1, 0.01, 0.03, 0.1, false",
        "0.6, 0.03, 0.03, 0.03, 0.25, 0.05, false",
        "0.6, 0.03, 0.03, 0.7, 0.7, 0.7, true"
    })
    void eachColourMixesByItself(double r, double g, double b, double beltR, double beltG, double beltB, boolean only)
            throws IOException {
        List<Scene> channels = List.of(washer(1.5, r, beltR), washer(1.5, g, beltG), washer(1.5, b, beltB));
        byte[] photo = colour((x, y, channel) -> channels.get(channel).light(x, y, 0), Gamma.SRGB, "png");
        PhotoSettings settings = new PhotoSettings(null, null, false, only, null, Gamma.SRGB, null, null);
        assertThat(bias(photo, settings)).isCloseTo(0, within(0.08));
    }

    @Test
    void everyKindOfStatementIsBelieved() throws IOException {
        byte[] srgb = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();
        byte[] packed = new DeflaterInputStream(new ByteArrayInputStream(srgb)).readAllBytes();
        byte[] png = grey(BACKLIT, Gamma.SRGB, "png");
        byte[] inverse = ByteBuffer.allocate(4).putInt(45455).array();
        assertThat(bias(png, AUTOMATIC)).isLessThan(-0.5);
        List<byte[]> files = List.of(
                withChunk(png, "sRGB", new byte[1]),
                withChunk(png, "cICP", new byte[] {1, 13, 0, 1}),
                withChunk(png, "eXIf", exif(1, 1, true)),
                withChunk(grey(BACKLIT, Gamma.power(2.2), "png"), "gAMA", inverse),
                withChunk(colour(BACKLIT, Gamma.SRGB, "png"), "iCCP", joined(text("p\0\0"), packed)),
                withExif(grey(BACKLIT, Gamma.SRGB, "jpg"), exif(1, 1, true)),
                withProfile(colour(BACKLIT, Gamma.SRGB, "jpg"), srgb),
                withProfile(
                        colour(BACKLIT, Gamma.LINEAR, "jpg"),
                        ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData()),
                withProfile(
                        grey(BACKLIT, Gamma.LINEAR, "jpg"),
                        ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData()));
        for (int i = 0; i < files.size(); i++) {
            assertThat(bias(files.get(i), AUTOMATIC)).as("file %d", i).isCloseTo(0, within(0.06));
        }
    }

    @Test
    void theFlagComesFirstThenTheFileThenTheCalibration() throws IOException {
        byte[] silent = grey(BACKLIT, Gamma.SRGB, "png");
        byte[] lying = withChunk(silent, "cICP", new byte[] {1, 8, 0, 1});
        PhotoSettings found = AUTOMATIC.withFoundGamma(Gamma.SRGB);
        assertThat(bias(lying, SRGB)).isEqualTo(bias(silent, found)).isCloseTo(0, within(0.05));
        assertThat(bias(lying, found)).isEqualTo(bias(silent, AUTOMATIC));
    }

    @Test
    void aBlockThatCannotBeReadStatesNothing() throws IOException {
        byte[] png = grey(BACKLIT, Gamma.LINEAR, "png");
        for (String kind : List.of("iCCP", "eXIf")) {
            assertThat(bias(withChunk(png, kind, text("p\0\0broken")), AUTOMATIC))
                    .isEqualTo(bias(png, AUTOMATIC));
        }
        byte[] jpeg = grey(BACKLIT, Gamma.LINEAR, "jpg");
        assertThat(bias(withExif(jpeg, new byte[0]), AUTOMATIC)).isEqualTo(bias(jpeg, AUTOMATIC));
    }

    @Test
    void aCurveLosesNoDimPartAndFindsNoShadow() throws IOException {
        Scene dim = washer(1, 0.08, 0.005);
        byte[] besideWhite =
                grey((x, y, c) -> x > 165 && x < 190 && y > 20 && y < 60 ? 0.9 : dim.light(x, y, c), Gamma.SRGB, "png");
        assertThat(read(besideWhite, SRGB)).hasSize(2);
        byte[] shadow = grey(washer(3, 0.72, 0.85), Gamma.SRGB, "png");
        assertThat(read(shadow, SRGB).get(0).outline().size()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0.04, 0.85", "0.6, 0.005", "0.05, 0.005"})
    void aCurveAddsLittleNoise(double part, double ground) throws IOException {
        byte[] photo = grey(washer(1, part, ground), Gamma.SRGB, "png");
        // The true edge lies where the stored levels are less steep.
        assertThat(roughness(photo, SRGB)).isLessThan(1.3 * roughness(photo, AUTOMATIC));
    }

    @Test
    void masksCutOutsAndThresholdsHaveNoCurve() throws IOException {
        BufferedImage mask = exposed(image(BufferedImage.TYPE_BYTE_GRAY), washer(1e-9, 1, 0), Gamma.LINEAR, 255, 0);
        assertThat(bias(encoded(mask, "png"), SRGB)).isEqualTo(bias(encoded(mask, "png"), AUTOMATIC));
        byte[] cutOut =
                encoded(exposed(image(BufferedImage.TYPE_INT_ARGB), washer(1.5, 1, 0), Gamma.LINEAR, 255, 0), "png");
        assertThat(bias(cutOut, SRGB)).isCloseTo(0, within(0.03));
        byte[] photo = grey(BACKLIT, Gamma.SRGB, "png");
        assertThat(bias(photo, threshold(178).withGamma(Gamma.SRGB)))
                .isEqualTo(bias(photo, threshold(178)))
                .isCloseTo(0, within(0.05));
    }

    @ParameterizedTest
    @CsvSource({"1023", "4095", "16383", "65535"})
    void aSensorMayFillOnlySomeOfSixteenBits(int white) throws IOException {
        byte[] photo =
                encoded(exposed(image(BufferedImage.TYPE_USHORT_GRAY), BACKLIT, Gamma.SRGB, white, NOISE), "png");
        assertThat(bias(photo, SRGB)).isCloseTo(0, within(0.05));
        assertThat(bias(photo, threshold(178))).isCloseTo(0, within(0.05));
        assertThat(bias(photo, threshold(178.0 * white / 65535))).isCloseTo(0, within(0.05));
    }
}
