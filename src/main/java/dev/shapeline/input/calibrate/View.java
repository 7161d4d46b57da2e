package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.geometry.Point;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Places on one plane, and the pixels at which the camera saw them.
 *
 * @param name the file, for messages
 */
record View(String name, List<Point> places, List<Point> pixels) {
    int size() {
        return places.size();
    }

    View without(int index) {
        return new View(name, without(places, index), without(pixels, index));
    }

    private static List<Point> without(List<Point> points, int index) {
        return IntStream.range(0, points.size())
                .filter(i -> i != index)
                .mapToObj(points::get)
                .toList();
    }

    static Point mean(List<Point> points) {
        return new Point(
                points.stream().mapToDouble(Point::x).average().orElseThrow(),
                points.stream().mapToDouble(Point::y).average().orElseThrow());
    }

    /** The greatest distance from the mean. */
    static double radius(List<Point> points) {
        return points.stream().mapToDouble(mean(points)::distance).max().orElseThrow();
    }

    /** Centres the points and brings them within a distance of 1, which keeps a fit well conditioned. */
    static Homography normalising(List<Point> points) {
        Point mean = mean(points);
        return new Homography(1, 0, -mean.x(), 0, 1, -mean.y(), 0, 0, radius(points));
    }
}
