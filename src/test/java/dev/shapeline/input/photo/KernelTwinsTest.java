package dev.shapeline.input.photo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.alg.filter.binary.BinaryImageOps;
import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.struct.ConnectRule;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting.Part;
import georegression.struct.point.Point2D_I32;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** What works on tiles and words, against BoofCV and against the same pixel by pixel. */
class KernelTwinsTest {
    @Property(tries = 200, seed = "1")
    void bordersAndEdgePixelsAreBoofCvs(
            @ForAll @IntRange(min = 3, max = 130) int width,
            @ForAll @IntRange(min = 3, max = 20) int height,
            @ForAll long seed) {
        Random random = new Random(seed);
        double density = random.nextDouble();
        GrayU8 plain = new GrayU8(width, height);
        BitMask mask = new BitMask(width, height);
        for (int i = 0; i < plain.data.length; i++) {
            if (random.nextDouble() < density) {
                plain.data[i] = 1;
                mask.set(i % width, i / width);
            }
        }
        assertThat(BorderFollowing.regions(mask, 0, 0))
                .isEqualTo(BinaryImageOps.contour(plain, ConnectRule.EIGHT, null).stream()
                        .map(contour -> new Part(
                                ring(contour.external),
                                contour.internal.stream()
                                        .map(KernelTwinsTest::ring)
                                        .toList()))
                        .toList());
        GrayU8 edge = plain.createSameShape();
        mask.forEachEdgePixel((x, y) -> edge.set(x, y, 1));
        assertThat(edge.data).isEqualTo(BinaryImageOps.edge4(plain, null, false).data);
    }

    private static Ring ring(List<Point2D_I32> pixels) {
        return Ring.of(pixels.stream()
                .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                .toArray());
    }

    @Property(tries = 40, seed = "1")
    void everyFieldKeepsItsBoundsAndItsWindowsAgreeWithItsPixels(
            @ForAll @IntRange(min = 1, max = 90) int width,
            @ForAll @IntRange(min = 1, max = 70) int height,
            @ForAll long seed) {
        Random random = new Random(seed);
        Plane photo = new Plane(blocks(width, height, random));
        Field light = new Quadratic(photo.tiles, random.doubles(6, -0.2, 1).toArray(), 0.1f, 0.9f);
        Field signal = new Difference(photo, light);
        for (Field field : List.of(photo, light, signal, photo.from(0.4f, -2), new Smoothed(signal))) {
            float level = (field.lowest() + 2 * field.highest()) / 3;
            BitMask above = field.above(level);
            List<String> faults = new ArrayList<>();
            for (int y = 0; y < height; y++) {
                for (int x = 0; x < width; x++) {
                    int tile = field.tiles.at(x, y);
                    float value = field.at(x, y);
                    if (value < field.least[tile] - 1e-5
                            || value > field.most[tile] + 1e-5
                            || Math.abs(field.window(tile)[Tiles.place(x, y)] - value) > 1e-5
                            || (Math.abs(value - level) > 1e-5 && above.get(x, y) != (value > level))) {
                        faults.add(x + ", " + y);
                    }
                }
            }
            assertThat(faults).as(field.getClass().getName()).isEmpty();
        }
    }

    @Property(tries = 100, seed = "1")
    void bytesGiveWhatTheirFloatsDo(
            @ForAll @IntRange(min = 1, max = 90) int width,
            @ForAll @IntRange(min = 1, max = 50) int height,
            @ForAll boolean shuffled,
            @ForAll long seed) {
        Random random = new Random(seed);
        double[] palette = (shuffled ? random.doubles(256) : random.doubles(256).sorted()).toArray();
        float[] levels = new float[palette.length];
        IntStream.range(0, 256).forEach(i -> levels[i] = (float) palette[i]);
        // Any stretch of levels, between a header and something else, such as the colours of a video.
        int from = random.nextInt(256);
        int spread = 1 + random.nextInt(256 - from);
        byte[] bytes = new byte[width * height + 20];
        GrayF32 floats = new GrayF32(width, height);
        for (int i = 0; i < floats.data.length; i++) {
            bytes[7 + i] = (byte) (from + random.nextInt(spread));
            floats.data[i] = levels[bytes[7 + i] & 0xff];
        }
        Plane tuned = new Plane(Greys.of(width, height, bytes, 7, levels));
        Plane plain = new Plane(floats);
        assertThat(tuned.least).isEqualTo(plain.least);
        assertThat(tuned.most).isEqualTo(plain.most);
        assertThat(tuned.lattice).isEqualTo(plain.lattice);
        assertThat(tuned.image.floats().data).isEqualTo(floats.data);
        for (int tile = 0; tile < plain.tiles.count; tile++) {
            assertThat(tuned.window(tile)).isEqualTo(plain.window(tile));
        }
    }

    @Property(tries = 20, seed = "1")
    void aRawPgmIsReadAsItsDecoderReadsIt(
            @ForAll @IntRange(min = 1, max = 90) int width,
            @ForAll @IntRange(min = 1, max = 50) int height,
            @ForAll long seed)
            throws IOException {
        byte[] header = ("P5\n# 7 7 255\n" + width + " " + height + "\n255\n").getBytes(StandardCharsets.US_ASCII);
        byte[] file = new byte[header.length + width * height];
        new Random(seed).nextBytes(file);
        System.arraycopy(header, 0, file, 0, header.length);
        InputFile source = new InputFile(Path.of("raw.pgm"), false, null);
        // A byte to spare leaves the file to the decoder.
        assertThat(Pixels.gray(source, file).data)
                .isEqualTo(Pixels.gray(source, Arrays.copyOf(file, file.length + 1)).data);
    }

    @Test
    void aRawPgmMayEndItsHeaderAsWindowsEndsLines() throws IOException {
        InputFile source = new InputFile(Path.of("raw.pgm"), false, null);
        assertThat(Pixels.gray(source, "P5\r\n2 2\r\n255\r\nabcd".getBytes(StandardCharsets.US_ASCII)).data)
                .isEqualTo(Pixels.gray(source, "P5\n2 2\n255\nabcd".getBytes(StandardCharsets.US_ASCII)).data);
    }

    @Property(tries = 10, seed = "1")
    void smoothingIsBoofCvsGaussian(@ForAll long seed) {
        GrayF32 image = blocks(53, 40, new Random(seed));
        Smoothed smooth = new Smoothed(new Plane(image));
        BlurImageOps.gaussian(image, null, 1, 2, null)
                .subimage(2, 2, 51, 38)
                .forEachPixel(
                        (x, y, value) -> assertThat(smooth.at(x + 2, y + 2)).isCloseTo(value, within(1e-4f)));
    }

    /** Flat stretches wider than a tile, with a few odd pixels. */
    private static GrayF32 blocks(int width, int height, Random random) {
        double[] greys = random.doubles(5).toArray();
        GrayF32 image = new GrayF32(width, height);
        for (int i = 0; i < image.data.length; i++) {
            image.data[i] = random.nextInt(300) == 0
                    ? random.nextFloat()
                    : (float) greys[i % width / 37 + 2 * (i / width / 35)];
        }
        return image;
    }
}
