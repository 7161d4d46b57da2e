package dev.shapeline.input.calibrate;

import boofcv.abst.fiducial.calib.ConfigChessboardX;
import boofcv.alg.fiducial.calib.chess.ChessboardCornerClusterToGrid.GridInfo;
import boofcv.alg.fiducial.calib.chess.ChessboardCornerGraph;
import boofcv.alg.fiducial.calib.chess.DetectChessboardXCornerPatterns;
import boofcv.alg.misc.ImageStatistics;
import boofcv.alg.misc.PixelMath;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.photo.Photo;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A chessboard, as BoofCV finds it in photos.
 *
 * @param across its inner corners along x
 * @param down those along y
 * @param square the side of a square, in mm
 */
public record Chessboard(int across, int down, double square) {
    private static final int FEWEST = 3;
    private static final int MOST = 60;

    /** BoofCV has the first pixel's centre at (0.5, 0.5), and contours have it at (0, 0). */
    private static final double HALF_PIXEL = 0.5;

    public Chessboard {
        if (Math.min(across, down) < FEWEST || Math.max(across, down) > MOST) {
            throw new IllegalArgumentException(
                    "a chessboard needs from " + FEWEST + " to " + MOST + " inner corners each way");
        }
    }

    /** The corners in a photo, or null. The origin is the corner nearest to the top left that gives axes of the image's hand. */
    @Nullable
    View find(String name, Photo photo) {
        List<GridInfo> grids = grids(photo, true);
        if (grids.isEmpty()) {
            return null;
        }
        GridInfo grid = grids.get(0);
        List<Point> places = IntStream.range(0, across * down)
                .mapToObj(i -> new Point(square * (i % across), square * Math.floorDiv(i, across)))
                .toList();
        Point corner = new Point(0, 0);
        return IntStream.range(0, 8)
                .filter(way -> (way < 4 ? grid.cols : grid.rows) == across)
                .mapToObj(way -> pixels(grid, way))
                .filter(this::hasImageHand)
                .min(Comparator.comparingDouble(pixels -> pixels.get(0).distance(corner)))
                .map(pixels -> new View(name, places, pixels))
                .orElse(null);
    }

    /** Why {@link #find} gave nothing. The usual mistake is to count squares. */
    String missing(Photo photo) {
        return "no chessboard with " + across + "x" + down + " inner corners was found"
                + grids(photo, false).stream()
                        .filter(grid -> Math.min(grid.rows, grid.cols) >= FEWEST)
                        .max(Comparator.comparingInt(grid -> grid.rows * grid.cols))
                        .map(grid -> ", but one with " + Math.max(grid.rows, grid.cols) + "x"
                                + Math.min(grid.rows, grid.cols)
                                + ": count where four squares meet, and keep the whole board in view")
                        .orElse("");
    }

    private List<GridInfo> grids(Photo photo, boolean ofThisSize) {
        DetectChessboardXCornerPatterns<GrayF32> detector =
                new DetectChessboardXCornerPatterns<>(new ConfigChessboardX(), GrayF32.class);
        detector.setCheckShape((rows, columns) ->
                !ofThisSize || (rows == down && columns == across) || (rows == across && columns == down));
        GrayF32 grey = photo.brightness().createSameShape();
        PixelMath.multiply(
                photo.brightness(), 255 / Math.max(ImageStatistics.max(photo.brightness()), Float.MIN_NORMAL), grey);
        detector.findPatterns(grey);
        return detector.getFoundChessboard().toList();
    }

    /** The corners row by row, in one of the eight ways to number a grid. */
    private List<Point> pixels(GridInfo grid, int way) {
        return IntStream.range(0, across * down)
                .mapToObj(i -> {
                    int x = (way & 1) == 0 ? i % across : across - 1 - i % across;
                    int y = (way & 2) == 0 ? i / across : down - 1 - i / across;
                    ChessboardCornerGraph.Node node = way < 4 ? grid.get(y, x) : grid.get(x, y);
                    return new Point(node.getX() - HALF_PIXEL, node.getY() - HALF_PIXEL);
                })
                .toList();
    }

    private boolean hasImageHand(List<Point> pixels) {
        Point origin = pixels.get(0);
        Point x = pixels.get(across - 1);
        Point y = pixels.get(across * (down - 1));
        return Ring.of(origin.x(), origin.y(), x.x(), x.y(), y.x(), y.y()).signedArea() > 0;
    }
}
