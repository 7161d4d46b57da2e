package dev.shapeline.input.photo;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.support.Bytes;
import dev.shapeline.testing.PhotoBytes;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small files that stand for much. Each is read or refused with little memory, which is counted and not timed. */
class ImageLimitsTest {
    private static final InputFile SOURCE = new InputFile(Path.of("image"), false, null);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long LITTLE = 40 << 20;

    private static byte[] plain(String format, int width, int height) {
        return PhotoBytes.encoded(
                new BufferedImage(
                        width,
                        height,
                        format.equals("png") ? BufferedImage.TYPE_BYTE_INDEXED : BufferedImage.TYPE_BYTE_GRAY),
                format);
    }

    /** The width, or why the image is refused. */
    private static String outcome(byte[] file) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        String outcome;
        try {
            outcome = "width " + SOURCE.parse(file, bytes -> Pixels.gray(SOURCE, bytes)).width;
        } catch (InputException refused) {
            outcome = String.valueOf(refused.getMessage());
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                .as(outcome)
                .isLessThan(LITTLE);
        return outcome;
    }

    private static ByteBuffer littleEndian(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** 16 by 16 grey pixels. Each further tag is its number, type, count and value. The pixels, and the body, are at offset 8. */
    private static byte[] tiff(byte[] body, List<int[]> more) {
        List<int[]> tags = new ArrayList<>(more);
        for (int[] tag : new int[][] {{256, 16}, {257, 16}, {258, 8}, {262, 1}, {273, 8}, {279, 256}}) {
            tags.add(new int[] {tag[0], 4, 1, tag[1]});
        }
        ByteBuffer file = littleEndian(body.length + 14 + 12 * tags.size())
                .put(PhotoBytes.text("II*\0"))
                .putInt(8 + body.length)
                .put(body)
                .putShort((short) tags.size());
        tags.forEach(tag -> file.putShort((short) tag[0])
                .putShort((short) tag[1])
                .putInt(tag[2])
                .putInt(tag[3]));
        return Bytes.of(file.rewind());
    }

    private static byte[] tagsThatShareTheirBytes() {
        return tiff(
                new byte[100_000],
                IntStream.range(0, 5_000)
                        .mapToObj(i -> new int[] {40_000 - i, 7, 100_000, 8})
                        .toList());
    }

    @BeforeAll
    static void loadTheDecoders() throws IOException {
        for (String format : List.of("png", "jpeg", "tiff")) {
            Pixels.gray(SOURCE, plain(format, 16, 16));
        }
    }

    @ParameterizedTest
    @CsvSource({"zTXt, 2", "iTXt, 5", "iCCP, 2"})
    void aPngsCompressedChunksAreNotUnpacked(String kind, int afterName) throws IOException {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        chunk.write(Arrays.copyOf(PhotoBytes.text(afterName == 2 ? "Comment" : "Comment\0\1"), 7 + afterName));
        try (DeflaterOutputStream packed = new DeflaterOutputStream(chunk)) {
            for (int megabytes = 0; megabytes < 48; megabytes++) {
                packed.write(new byte[1 << 20]);
            }
        }

        assertThat(outcome(PhotoBytes.withChunk(plain("png", 16, 16), kind, chunk.toByteArray())))
                .isEqualTo("width 16");
    }

    @Test
    void aChunkThatStatesMoreThanTheFileHasIsNotBelieved() {
        byte[] png = PhotoBytes.withChunk(plain("png", 16, 16), "tEXt", new byte[8]);
        ByteBuffer.wrap(png).putInt(33, 300 << 20);
        byte[] webp = littleEndian(60)
                .put(PhotoBytes.text("RIFF"))
                .putInt(400 << 20)
                .put(PhotoBytes.text("WEBPVP8X"))
                .putInt(10)
                .putInt(0x20)
                .put(new byte[6])
                .put(PhotoBytes.text("ICCP"))
                .putInt(300 << 20)
                .array();

        assertThat(outcome(png)).contains("cut short");
        assertThat(outcome(webp)).contains("cut short");
    }

    @Test
    void aSideHasALimit() {
        assertThat(outcome(plain("png", 65_535, 1))).isEqualTo("width 65535");
        assertThat(outcome(plain("png", 8_000_000, 1))).contains("a side may have");
        assertThat(outcome(plain("png", 1, 65_536))).contains("a side may have");
    }

    @Test
    void aTiffsTagsSamplesAndTilesAreBounded() {
        byte[] pixels = new byte[256];

        assertThat(outcome(tiff(pixels, List.of()))).isEqualTo("width 16");
        assertThat(outcome(tagsThatShareTheirBytes())).contains("tags state far more");
        assertThat(outcome(tiff(pixels, List.of(new int[] {277, 3, 1, 60_000}))))
                .contains("bits for each pixel");
        assertThat(outcome(tiff(pixels, List.of(new int[] {322, 4, 1, 300 << 20}, new int[] {323, 4, 1, 16}))))
                .contains("far larger");
        assertThat(outcome(tiff(plain("jpeg", 1_200, 1_200), List.of(new int[] {259, 3, 1, 7}))))
                .contains("1200 x 1200");
    }

    @Test
    void soAreTheTagsOfAnExifBlock() {
        byte[] exif = tiff(
                new byte[30_000],
                IntStream.range(0, 2_500)
                        .mapToObj(i -> new int[] {40_000 - i, 7, 30_000, 8})
                        .toList());

        assertThat(outcome(PhotoBytes.withChunk(plain("png", 16, 16), "eXIf", tagsThatShareTheirBytes())))
                .isEqualTo("width 16");
        assertThat(outcome(PhotoBytes.withExif(plain("jpeg", 16, 16), exif))).isEqualTo("width 16");
    }

    @Test
    void anImageCannotHideALargerOne() {
        byte[] webp = littleEndian(48)
                .put(PhotoBytes.text("RIFF"))
                .putInt(40)
                .put(PhotoBytes.text("WEBPVP8X"))
                .putInt(10)
                .put(new byte[10])
                .put(PhotoBytes.text("VP8 "))
                .putInt(10)
                .put(new byte[] {0x10, 0, 0, (byte) 0x9d, 1, 0x2a})
                .putInt(0x3fff_3fff)
                .array();
        byte[] bmp = plain("bmp", 16, 16);
        bmp[30] = 5;

        assertThat(outcome(webp)).contains("16383 x 16383");
        assertThat(outcome(bmp)).contains("only wraps");
    }

    @Test
    void aJpegsScansAreCounted() {
        byte[] scans = PhotoBytes.text("\u00ff\u00da\0\b\1\1\0\0\0\0".repeat(200));

        assertThat(outcome(PhotoBytes.joined(plain("jpeg", 16, 16), scans))).contains("scans");
    }

    /** Whatever a few changed bytes make a header say. */
    @Property(tries = 300, seed = "1")
    void noDamageMakesASmallImageCostly(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] file = plain(List.of("png", "jpeg", "tiff", "bmp", "gif", "pnm").get(random.nextInt(6)), 16, 16);
        for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
            file[random.nextInt(Math.min(file.length, 220))] = (byte) random.nextInt(256);
        }
        long before = THREADS.getCurrentThreadAllocatedBytes();
        try {
            ImageSize size = SOURCE.parse(file, bytes -> Pixels.size(SOURCE, bytes));
            if (size.width() * size.height() < 100_000) {
                SOURCE.parse(file, bytes -> Pixels.gray(SOURCE, bytes));
            }
        } catch (InputException refused) {
            assertThat(refused).hasMessageNotContaining("too little memory");
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                .as(HexFormat.of().formatHex(file, 0, Math.min(file.length, 220)))
                .isLessThan(LITTLE);
    }
}
