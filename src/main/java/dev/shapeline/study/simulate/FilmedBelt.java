package dev.shapeline.study.simulate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Two lanes of {@link Catalogue#hardware} under a free-running camera, as a video. The belt slows, stands and goes on again
 * and again, and a speck lies on the glass. The same for the same seed, and safe on any thread.
 */
public final class FilmedBelt {
    public static final double MM_PER_PIXEL = 1 / 6.0;

    /** How many frames it takes for a further part to come in, while the belt runs. */
    public static final int FRAMES_PER_PART = 4;

    private static final String MARK = "FRAME\n";
    private static final int WIDTH = 960;
    private static final int HEIGHT = 640;
    private static final int LANES = 2;
    private static final double STEP = 42;
    private static final double PITCH = STEP * FRAMES_PER_PART * LANES;

    /** Of every so many frames, the belt stands for some, and takes as many to stop and to start. */
    private static final int CYCLE = 120;

    private static final int RAMP = 8;

    private final long seed;
    private final long count;

    /** A belt that is empty after {@code count} parts, where its video ends. */
    public FilmedBelt(long seed, long count) {
        this.seed = seed;
        this.count = count;
    }

    /** In YUV4MPEG2. {@code before} is told each frame's number before it is drawn, and may wait. */
    public InputStream video(double framesPerSecond, LongConsumer before) {
        String header = String.format(
                Locale.ROOT, "YUV4MPEG2 W%d H%d F%d:1000 Cmono\n", WIDTH, HEIGHT, Math.round(1000 * framesPerSecond));
        return new InputStream() {
            private InputStream current = new ByteArrayInputStream(header.getBytes(US_ASCII));
            private long frame;

            @Override
            public int read() throws IOException {
                return next().read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return next().read(buffer, offset, length);
            }

            private InputStream next() throws IOException {
                if (current.available() == 0 && travel(frame) < WIDTH + PITCH * (1 + (double) count / LANES)) {
                    before.accept(frame);
                    current = new ByteArrayInputStream(ByteBuffer.allocate(MARK.length() + WIDTH * HEIGHT)
                            .put(MARK.getBytes(US_ASCII))
                            .put(draw(frame++))
                            .array());
                }
                return current;
            }
        };
    }

    /** The part that is nearest to a pixel of a frame. */
    public Conveyor.Part at(long frame, double x, double y) {
        int lane = Math.max(0, Math.min(LANES - 1, (int) (y * LANES / HEIGHT)));
        return part(LANES * Math.round((travel(frame) - x) / PITCH - 1 - (double) lane / LANES) + lane, frame);
    }

    private Conveyor.Part part(long index, long frame) {
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + index).split();
        int roll = random.nextInt(100);
        Conveyor.Kind kind = roll < 80 ? Conveyor.Kind.GOOD : roll < 93 ? Conveyor.Kind.FLAWED : Conveyor.Kind.STRANGE;
        Shape drawing = Conveyor.drawing(kind, Catalogue.hardware(), Catalogue.handed(), random);
        Similarity turn = Similarity.of(1 / MM_PER_PIXEL, random.nextDouble(360), 0, 0, false);
        Point centre = turn.apply(drawing.outline().centroid());
        double x = travel(frame) - PITCH * (1 + (double) index / LANES);
        double y = HEIGHT * (Math.floorMod(index, LANES) + 0.5) / LANES;
        Similarity pose = new Similarity(turn.a(), turn.b(), x - centre.x(), y - centre.y(), false);
        return new Conveyor.Part(drawing.moved(pose), kind, drawing.label(), pose);
    }

    private static double travel(long frame) {
        double steps = 0;
        double perCycle = 0;
        for (int i = 0; i < CYCLE; i++) {
            double speed = Math.max(0, Math.min(1, Math.abs(i - CYCLE / 2.0) / RAMP - 0.5));
            perCycle += speed;
            steps += i < frame % CYCLE ? speed : 0;
        }
        long cycles = frame / CYCLE;
        return STEP * (cycles * perCycle + steps);
    }

    private byte[] draw(long frame) {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D canvas = image.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        canvas.setColor(new Color(225, 225, 225));
        canvas.fillRect(0, 0, WIDTH, HEIGHT);
        canvas.setColor(new Color(20, 20, 20));
        canvas.translate(0.5, 0.5);
        long newest = (long) (travel(frame) / PITCH * LANES);
        long inView = Math.round(WIDTH / PITCH + 3) * LANES;
        for (long index = Math.max(0, newest - inView); index <= newest && index < count; index++) {
            Shape part = part(index, frame).shape();
            Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
            Stream.concat(Stream.of(part.outline()), part.holes().stream()).forEach(ring -> add(ring, path));
            canvas.fill(path);
        }
        canvas.fill(new Ellipse2D.Double(0.6 * WIDTH, 0.2 * HEIGHT, 6, 6));
        canvas.dispose();
        return ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
    }

    private static void add(Ring ring, Path2D path) {
        path.moveTo(ring.x(0), ring.y(0));
        for (int i = 1; i < ring.size(); i++) {
            path.lineTo(ring.x(i), ring.y(i));
        }
        path.closePath();
    }
}
