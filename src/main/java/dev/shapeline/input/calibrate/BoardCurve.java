package dev.shapeline.input.calibrate;

import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.input.photo.Photo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the curve by which a camera stores light, from the edges of a chessboard. No curve moves a corner, so the true edges
 * run from corner to corner, and under the right curve they are half way between black and white. Under a wrong one, the white
 * squares look larger or smaller than the black.
 *
 * <p>So they do when ink has spread, but that darkens a corner about twice as much as an edge: where an edge is the share
 * {@code e} white, a corner is {@code 2e²} white. The curve that is found is the one under which this holds.
 */
final class BoardCurve {
    /** Fewer corners say too little of their own scatter. One view of a 9x6 board has 28 with squares all round. */
    private static final int FEWEST_CORNERS = 20;

    /** An edge that makes more of its rise within a pixel has a blur under 0.35 pixels, or was sharpened. */
    private static final double SHARPEST = 0.6;

    /** The standard error of the exponent, as a share, that moves an edge by 0.03 of its blur. */
    private static final double LEAST_SURE = 0.05;

    /** A named curve is taken when it leaves edges within this share of half way, or within the noise. That is 0.015 of the blur. */
    private static final double SAME = 0.006;

    /** A white square this near to the top of the range may be cut off there. */
    private static final double CLIPPED = 0.99;

    /** Where an edge is read, as shares of the way from one corner to the next. */
    private static final double[] ALONG = {0.4, 0.5, 0.6};

    /** What was found, or null, and a few words on that for the report. */
    record Finding(@Nullable Gamma gamma, String text) {}

    /** The four pixels about a point, which are mixed only once they are light. */
    private record Spot(
            double topLeft, double topRight, double bottomLeft, double bottomRight, double right, double down) {
        static Spot of(GrayF32 image, float white, double x, double y) {
            int left = (int) Math.max(0, Math.min(image.width - 2, x));
            int top = (int) Math.max(0, Math.min(image.height - 2, y));
            return new Spot(
                    image.get(left, top) / white,
                    image.get(left + 1, top) / white,
                    image.get(left, top + 1) / white,
                    image.get(left + 1, top + 1) / white,
                    x - left,
                    y - top);
        }

        double light(Gamma gamma) {
            return (1 - down) * ((1 - right) * gamma.light(topLeft) + right * gamma.light(topRight))
                    + down * ((1 - right) * gamma.light(bottomLeft) + right * gamma.light(bottomRight));
        }
    }

    /** A corner with its four edges, its two black squares and its two white ones. Opposite ones cancel a slope of the light. */
    private record Corner(Spot middle, List<Spot> edges, List<Spot> black, List<Spot> white, double steepness) {
        /** By what share of the contrast the edges are too light under a curve, with what ink explains taken off. */
        double bias(Gamma gamma) {
            double low = light(black, gamma);
            double contrast = light(white, gamma) - low;
            double edge = (light(edges, gamma) - low) / contrast;
            return 2 * edge * edge - (middle.light(gamma) - low) / contrast;
        }
    }

    private final List<Corner> corners = new ArrayList<>();
    private int overexposed;

    /** Takes the corners of one photo. Those at the board's rim are passed over, as its outer squares may be cut. */
    void add(Chessboard board, View view, Photo photo) {
        GrayF32 image = photo.brightness();
        float brightest = ImageStatistics.max(image);
        float white = photo.encoding().whiteOfCurve(brightest);
        List<Point> pixels = view.pixels();
        for (int row = 1; row < board.down() - 1; row++) {
            for (int column = 1; column < board.across() - 1; column++) {
                int i = row * board.across() + column;
                List<Point> around = IntStream.of(1, board.across(), -1, -board.across())
                        .mapToObj(step -> pixels.get(i + step))
                        .toList();
                Corner corner = corner(image, white, pixels.get(i), around);
                if (light(corner.white(), Gamma.LINEAR) >= CLIPPED) {
                    overexposed++;
                } else if (light(corner.white(), Gamma.LINEAR) > light(corner.black(), Gamma.LINEAR)) {
                    corners.add(corner);
                }
            }
        }
    }

    private static Corner corner(GrayF32 image, float white, Point at, List<Point> around) {
        List<Spot> edges = new ArrayList<>();
        List<List<Spot>> squares = List.of(new ArrayList<>(), new ArrayList<>());
        double rise = 0;
        for (int side = 0; side < around.size(); side++) {
            double dx = around.get(side).x() - at.x();
            double dy = around.get(side).y() - at.y();
            Point next = around.get((side + 1) % around.size());
            double halfPixel = 0.5 / Math.hypot(dx, dy);
            for (double share : ALONG) {
                double x = at.x() + share * dx;
                double y = at.y() + share * dy;
                edges.add(Spot.of(image, white, x, y));
                rise += Math.abs(Spot.of(image, white, x - halfPixel * dy, y + halfPixel * dx)
                                .light(Gamma.LINEAR)
                        - Spot.of(image, white, x + halfPixel * dy, y - halfPixel * dx)
                                .light(Gamma.LINEAR));
                squares.get(side % 2)
                        .add(Spot.of(image, white, x + (next.x() - at.x()) / 2, y + (next.y() - at.y()) / 2));
            }
        }
        double contrast = light(squares.get(1), Gamma.LINEAR) - light(squares.get(0), Gamma.LINEAR);
        return new Corner(
                Spot.of(image, white, at.x(), at.y()),
                edges,
                squares.get(contrast > 0 ? 0 : 1),
                squares.get(contrast > 0 ? 1 : 0),
                rise / edges.size() / Math.abs(contrast));
    }

    Finding find() {
        if (overexposed > corners.size()) {
            return unknown("the white squares are overexposed, which thins parts too: shorten the exposure");
        }
        if (corners.size() < FEWEST_CORNERS) {
            return unknown("the photos are too few to tell: add some");
        }
        if (corners.stream().mapToDouble(Corner::steepness).average().orElseThrow() > SHARPEST) {
            return unknown("the photos are too sharp to tell: switch off sharpening, or give --gamma");
        }
        double low = Gamma.LEAST;
        double high = Gamma.MOST;
        if (!(bias(Gamma.power(low)) > 0 && bias(Gamma.power(high)) < 0)) {
            return unknown("no curve explains the edges: switch off sharpening, or give --gamma");
        }
        while (high - low > 0.005) {
            double middle = (low + high) / 2;
            if (bias(Gamma.power(middle)) > 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        Gamma fitted = Gamma.power(Math.rint(100 * low) / 100);
        double error = standardError(fitted);
        Gamma beside = Gamma.power(fitted.exponent() * (low > 2 ? 1 - LEAST_SURE : 1 + LEAST_SURE));
        if (!(error < Math.abs(bias(beside) - bias(fitted)))) {
            return unknown("the photos are too few or too noisy to tell: add some");
        }
        Gamma gamma = List.of(Gamma.LINEAR, Gamma.SRGB).stream()
                .filter(named -> Math.abs(bias(named)) <= Math.max(SAME, 2 * error))
                .findFirst()
                .orElse(fitted);
        return new Finding(
                gamma, gamma + (gamma.equals(Gamma.LINEAR) ? " (linear)" : "") + ", by the edges of the squares");
    }

    /** By what share of their contrast the board's edges miss half way under a curve. */
    double bias(Gamma gamma) {
        return corners.stream()
                .mapToDouble(corner -> corner.bias(gamma))
                .average()
                .orElse(0);
    }

    private double standardError(Gamma gamma) {
        double mean = bias(gamma);
        double[] biases =
                corners.stream().mapToDouble(corner -> corner.bias(gamma)).toArray();
        return Math.sqrt(
                Arrays.stream(biases).map(bias -> (bias - mean) * (bias - mean)).sum()
                        / (biases.length * (biases.length - 1.0)));
    }

    private static Finding unknown(String why) {
        return new Finding(null, "not found, as " + why);
    }

    private static double light(List<Spot> spots, Gamma gamma) {
        return spots.stream().mapToDouble(spot -> spot.light(gamma)).average().orElseThrow();
    }
}
