package dev.shapeline.testing;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.imageio.ImageIO;

/**
 * Draws the photos in examples/, and knows their truth. Its lens follows the division model, which the product does not have.
 * Run {@link #main} from the project's root to draw them again.
 */
public final class ExampleStation {
    public static final int WIDTH = 800;
    public static final int HEIGHT = 600;
    public static final Path FOLDER = Path.of("examples/station");

    /** Subsamples each way in a pixel. */
    private static final int FINE = 5;

    private ExampleStation() {}

    /** Where on the belt the tilted camera's pixel lies, in mm, with axes like the image's. */
    public static Point onBelt(Point pixel) {
        double x = (pixel.x() - 406) / 500;
        double y = (pixel.y() - 295) / 500;
        double bend = 1 - 0.06 * (x * x + y * y);
        double depth = bend + 0.05 * x - 0.1 * y;
        return new Point(120 + 150 * x / depth, 90 + 153 * y / depth);
    }

    /** The robot's y runs against the image's. */
    public static Point forRobot(Point onBelt) {
        return new Point(300 + onBelt.x(), 200 - onBelt.y());
    }

    public static void main(String[] arguments) throws IOException {
        Area bracket = polygon(0, 0, 60, 0, 60, 14, 20, 14, 20, 40, 0, 40);
        bracket.subtract(polygon(7, 22, 13, 22, 13, 34, 7, 34));
        Area chipped = new Area(bracket);
        chipped.subtract(disc(40, 0, 3));
        Area wedge = polygon(0, 0, 70, 0, 70, 6, 10, 28, 0, 28);
        Area washer = disc(0, 0, 15);
        washer.subtract(disc(0, 0, 7));
        List<Area> scene = List.of(
                placed(bracket, 35, 25, 20),
                placed(wedge, 140, 50, -15),
                placed(chipped, 95, 140, 200),
                placed(washer, 175, 125, 0));
        UnaryOperator<Point> straight = pixel -> new Point(0.3 * pixel.x(), 0.3 * pixel.y());
        Path photos = Path.of("examples/photos");
        write(photos.resolve("taught/bracket/1.jpg"), straight, inAny(List.of(placed(bracket, 90, 70, 0))));
        write(photos.resolve("taught/wedge/1.jpg"), straight, inAny(List.of(placed(wedge, 85, 75, 0))));
        write(photos.resolve("taught/washer/1.jpg"), straight, inAny(List.of(placed(washer, 120, 90, 0))));
        write(photos.resolve("scene.jpg"), straight, inAny(scene));
        write(FOLDER.resolve("scene.jpg"), ExampleStation::onBelt, inAny(scene));
        write(FOLDER.resolve("belt.jpg"), ExampleStation::onBelt, board(56, 50, 0, 1));
        double[][] boards = {{22, 24, 4}, {135, 26, -5}, {16, 112, -3}, {150, 108, 6}};
        for (int i = 0; i < boards.length; i++) {
            write(
                    FOLDER.resolve("boards/" + (i + 1) + ".jpg"),
                    ExampleStation::onBelt,
                    board(boards[i][0], boards[i][1], boards[i][2], 0.7));
        }
        StringBuilder points = new StringBuilder("col,row,x,y\n");
        for (int i = 0; i < 20; i++) {
            Point pixel = new Point(50 + 175 * (i % 5), 45 + 170 * Math.floorDiv(i, 5));
            Point robot = forRobot(onBelt(pixel));
            points.append(
                    String.format(Locale.ROOT, "%.0f,%.0f,%.2f,%.2f\n", pixel.x(), pixel.y(), robot.x(), robot.y()));
        }
        Files.writeString(FOLDER.resolve("points.csv"), points);
    }

    /** 9 by 6 inner corners, 16 mm apart at a size of 1, the first at (x, y). */
    private static Predicate<Point> board(double x, double y, double degrees, double size) {
        Similarity toSquares = Similarity.of(16 * size, degrees, x, y, false).inverse();
        return point -> {
            Point at = toSquares.apply(point);
            return at.x() > -1
                    && at.x() < 9
                    && at.y() > -1
                    && at.y() < 6
                    && (int) (Math.floor(at.x()) + Math.floor(at.y())) % 2 == 0;
        };
    }

    private static Predicate<Point> inAny(List<Area> parts) {
        return point -> parts.stream().anyMatch(part -> part.contains(point.x(), point.y()));
    }

    private static void write(Path file, UnaryOperator<Point> camera, Predicate<Point> dark) throws IOException {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_BYTE_GRAY);
        Random noise = new Random(1);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                int covered = 0;
                for (int i = 0; i < FINE * FINE; i++) {
                    // Spread over more than the pixel, as a slight blur.
                    covered += dark.test(camera.apply(
                                    new Point(x + 0.35 * (i % FINE - 2), y + 0.35 * (Math.floorDiv(i, FINE) - 2))))
                            ? 1
                            : 0;
                }
                double light = 230 - 40 * Math.pow(Math.hypot(x - 400, y - 300) / 500, 2);
                image.getRaster().setSample(x, y, 0, (int)
                        Math.round(light * (1 - 0.88 * covered / (FINE * FINE)) + noise.nextGaussian()));
            }
        }
        Files.createDirectories(requireNonNull(file.getParent()));
        ImageIO.write(image, "jpeg", file.toFile());
    }

    private static Area polygon(double... xy) {
        Path2D.Double path = new Path2D.Double();
        path.moveTo(xy[0], xy[1]);
        for (int i = 2; i < xy.length; i += 2) {
            path.lineTo(xy[i], xy[i + 1]);
        }
        return new Area(path);
    }

    private static Area disc(double x, double y, double radius) {
        return new Area(new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius));
    }

    private static Area placed(Area part, double x, double y, double degrees) {
        AffineTransform move = AffineTransform.getTranslateInstance(x, y);
        move.rotate(Math.toRadians(degrees));
        return part.createTransformedArea(move);
    }
}
