package dev.shapeline.input.video;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.testing.Installed;
import dev.shapeline.testing.TestLine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VideoReaderTest {
    private static final int WIDTH = 65;
    private static final int HEIGHT = 49;
    private static final LiveFrames.Patience QUICK =
            new LiveFrames.Patience(Duration.ofMinutes(1), Duration.ofMinutes(1), Duration.ofMillis(1));

    @TempDir
    Path folder;

    private final List<Shape> shapes = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    /** A dark square of 20 pixels, whose middle is at x = 19.5 + its frame's number. */
    private static byte[] video(String tags, int frames, int bits, int furtherSamples) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(("YUV4MPEG2 W" + WIDTH + " H" + HEIGHT + " F25:1 " + tags + "\n").getBytes(US_ASCII));
        for (int frame = 0; frame < frames; frame++) {
            out.writeBytes(("FRAME Xencoder=" + 7 * frame + "\n").getBytes(US_ASCII));
            for (int i = 0; i < WIDTH * HEIGHT + furtherSamples; i++) {
                int x = i % WIDTH - frame;
                boolean dark = x >= 10 && x < 30 && i / WIDTH >= 15 && i / WIDTH < 35;
                int level = (i >= WIDTH * HEIGHT ? 128 : dark ? 30 : 220) << (bits - 8);
                out.write(level);
                if (bits > 8) {
                    out.write(level >> 8);
                }
            }
        }
        return out.toByteArray();
    }

    private static byte[] mono(int frames) {
        return video("Cmono", frames, 8, 0);
    }

    private VideoReader reader(String name, Consumer<Shape> each) {
        return new VideoReader(
                new VideoSource(new InputFile(Path.of(name), false, null)),
                ReadOptions.DEFAULT.withWarnings(warnings::add),
                new VideoReader.Sink() {
                    @Override
                    public void frame(Supplier<List<Shape>> contours, long bytes) {
                        contours.get().forEach(each.andThen(shapes::add));
                    }

                    @Override
                    public void idle() {}
                });
    }

    private void read(byte[] video) throws IOException {
        reader("belt.y4m", shape -> {}).read(new ByteArrayInputStream(video), false);
    }

    private void assertThreeFrames() {
        assertThat(shapes).hasSize(3);
        for (int i = 0; i < 3; i++) {
            Shape shape = shapes.get(i);
            assertThat(shape.outline().centroid().x()).isCloseTo(19.5 + i, within(0.05));
            assertThat(shape.capture().frameNumber()).isEqualTo(i);
            assertThat(shape.capture().frameTime()).isEqualTo(i / 25.0);
            assertThat(shape.capture().isLastFrame()).isEqualTo(i == 2);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Cmono,8,0",
        "Cmono12,12,0",
        "Cmono16,16,0",
        "Ip,8,1650",
        "C420mpeg2 XCOLORRANGE=LIMITED,8,1650",
        "C420p10,10,1650",
        "C411,8,1666",
        "C422,8,3234",
        "C444 XCOLORRANGE=FULL,8,6370",
        "C444alpha,8,9555"
    })
    void everyFormatGivesTheSameContours(String tags, int bits, int furtherSamples) throws IOException {
        read(video(tags, 3, bits, furtherSamples));

        assertThreeFrames();
        assertThat(shapes.get(2).capture().encoder()).isEqualTo(14);
        assertThat(shapes.get(2).id()).isEqualTo("belt.y4m@2");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aVideoThatIsCutShortEndsWithItsLastWholeFrame() {
        byte[] whole = mono(4);
        assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 9)))
                .hasMessage("belt.y4m: the video is cut short in frame 3");
        assertThreeFrames();
    }

    @ParameterizedTest
    @CsvSource({
        "'',is empty",
        "RIFF,not a YUV4MPEG2",
        "YUV4MPEG2 W9,width and height",
        "YUV4MPEG2 W99999 H99999,pixels",
        "YUV4MPEG2 W9 H9 Cbayer,colour format",
        "YUV4MPEG2 W9 H9,no frames",
        "YUV4MPEG2 W9 H9|junk,damaged"
    })
    void whatIsNoVideoIsRefusedWithItsCause(String text, String cause) {
        byte[] file = (text.isEmpty() ? "" : text.replace('|', '\n') + "\n").getBytes(US_ASCII);
        assertThatThrownBy(() -> read(file)).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    @Test
    void aLiveSourceKeepsOnlyItsNewestFramesAndCountsTheRest() {
        AtomicBoolean sent = new AtomicBoolean();
        InputStream camera = new ByteArrayInputStream(mono(30)) {
            @Override
            public void close() {
                sent.set(true);
            }
        };

        reader("-", shape -> TestLine.eventually(sent::get)).follow(() -> camera, false, QUICK);

        List<Long> numbers = shapes.stream()
                .map(shape -> requireNonNull(shape.capture().frameNumber()))
                .toList();
        assertThat(numbers).hasSizeLessThanOrEqualTo(5).isSorted().endsWith(27L, 28L, 29L, 30L);
        assertThat(shapes.get(shapes.size() - 1).capture().isLastFrame()).isTrue();
        assertThat(shapes.get(0).capture().capturedAt()).isNotNull();
        assertThat(warnings).last().asString().contains(31 - numbers.size() + " frames were dropped");
    }

    @Test
    void aLostCameraIsAnnouncedAndConnectedAgain() {
        AtomicInteger tries = new AtomicInteger();
        Supplier<InputStream> camera = () -> {
            if (tries.getAndIncrement() > 0
                    && shapes.stream().allMatch(shape -> shape.capture().lost() == null)) {
                throw new InputException("refused");
            }
            return new ByteArrayInputStream(mono(2));
        };
        VideoReader reader = reader("rtsp://ann:secret@localhost/belt?key=secret", shape -> {
            if (shapes.stream().anyMatch(one -> one.capture().lost() != null)) {
                throw new CancellationException(String.valueOf(shape.capture().frameNumber()));
            }
        });

        assertThatThrownBy(() -> reader.follow(camera, true, QUICK))
                .satisfies(end -> assertThat(Long.parseLong(end.getMessage())).isGreaterThan(2));
        assertThat(shapes.get(2).capture().lost()).isEqualTo("rtsp://localhost/belt: its stream has ended");
        assertThat(warnings).anyMatch(one -> one.contains("is lost")).anyMatch(one -> one.contains("is back"));
        assertThat(shapes + " " + warnings).doesNotContain("secret");
    }

    @Test
    void aMissingFfmpegIsNamed() {
        String absent = folder.resolve("ffmpeg").toString();
        for (String name : List.of("belt.mp4", "rtsp://localhost/belt")) {
            assertThatThrownBy(() -> reader(name, shape -> {}).decode(absent, QUICK))
                    .hasMessageStartingWith(name + ": this takes the program ffmpeg");
        }
    }

    @Test
    void ffmpegReadsOtherFilesAndSaysWhatIsWrongWithOne() throws IOException {
        String ffmpeg = Installed.program("ffmpeg");
        Path plain = Files.write(folder.resolve("belt.y4m"), mono(3));
        Path packed = folder.resolve("-a:b c.mkv");
        Installed.ok(ffmpeg, "-i", plain.toString(), "-c:v", "ffv1", "file:" + packed);

        reader(packed.toString(), shape -> {}).decode();
        assertThreeFrames();

        Path junk = Files.writeString(folder.resolve("junk.mp4"), "no video");
        assertThatThrownBy(() -> reader(junk.toString(), shape -> {}).decode()).hasMessageContaining("ffmpeg says");
    }
}
