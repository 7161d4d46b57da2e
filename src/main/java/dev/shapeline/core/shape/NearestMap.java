package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.EdgeIndex;
import java.util.Arrays;

/**
 * For each cell of a grid over a boundary, a sample that is about the nearest, so that finding an edge near any point is
 * one look-up and a short walk. Built by two sweeps that pass the nearest sample on (Danielsson, 1980). For one thread.
 */
public final class NearestMap {
    /** Cells along the longer side: one for so many samples, within bounds. */
    private static final int FEWEST_CELLS = 64;

    private static final int MOST_CELLS = 160;
    private static final int SAMPLES_A_CELL = 12;

    private final Boundary boundary;
    /** The outward unit normal at each sample, as x and y. */
    private final float[] normals;

    private final double cellSide;
    private final EdgeIndex.Cursor cursor;
    private final Box box;
    private final double perCell;
    private final int columns;
    private final int rows;
    private final int[] nearest;

    public NearestMap(Boundary boundary) {
        this.boundary = boundary;
        cursor = new EdgeIndex(boundary.x, boundary.y, boundary.ringStart, false).cursor();
        box = Box.of(boundary.rings.get(0));
        double width = box.maxX() - box.minX();
        double height = box.maxY() - box.minY();
        perCell = Math.max(FEWEST_CELLS, Math.min(MOST_CELLS, boundary.x.length / SAMPLES_A_CELL))
                / Math.max(width, height);
        // A border of empty cells spares the sweeps their tests.
        columns = (int) (width * perCell) + 3;
        rows = (int) (height * perCell) + 3;
        nearest = new int[columns * rows];
        cellSide = 1 / perCell;
        normals = normals(boundary);
        // The sweeps count in cells, from the middle of the first.
        float[] across = new float[boundary.x.length];
        float[] down = new float[across.length];
        float[] squared = new float[nearest.length];
        Arrays.fill(squared, Float.POSITIVE_INFINITY);
        for (int i = 0; i < across.length; i++) {
            across[i] = (float) ((boundary.x[i] - box.minX()) * perCell + 0.5);
            down[i] = (float) ((boundary.y[i] - box.minY()) * perCell + 0.5);
            int cell = cell(boundary.x[i], boundary.y[i]);
            int row = cell / columns;
            float distance = squared(across[i] - (cell - row * columns), down[i] - row);
            if (distance < squared[cell]) {
                squared[cell] = distance;
                nearest[cell] = i;
            }
        }
        for (int way = 1; way >= -1; way -= 2) {
            for (int row = way > 0 ? 1 : rows - 2; row > 0 && row < rows - 1; row += way) {
                sweep(across, down, squared, row, way);
            }
        }
    }

    /** Offers each cell of a row the samples of the cell before it and of the three beside it in the row before. */
    private void sweep(float[] across, float[] down, float[] squared, int row, int way) {
        for (int column = way > 0 ? 1 : columns - 2; column > 0 && column < columns - 1; column += way) {
            int cell = row * columns + column;
            // The sample rides in the low bits of the distance, so that taking the least needs no branch.
            long least = ((long) Float.floatToRawIntBits(squared[cell]) << Integer.SIZE) | nearest[cell];
            for (int side = -1; side <= 2; side++) {
                int sample = nearest[side == 2 ? cell - way : cell - way * columns + side];
                long bits = Float.floatToRawIntBits(squared(across[sample] - column, down[sample] - row));
                long gain = ((bits << Integer.SIZE) | sample) - least;
                least += gain & (gain >> (Long.SIZE - 1));
            }
            squared[cell] = Float.intBitsToFloat((int) (least >>> Integer.SIZE));
            nearest[cell] = (int) least;
        }
    }

    private static float squared(float dx, float dy) {
        return dx * dx + dy * dy;
    }

    private static float[] normals(Boundary boundary) {
        float[] normals = new float[2 * boundary.x.length];
        for (int r = 0; r < boundary.rings.size(); r++) {
            int first = boundary.ringStart[r];
            int last = boundary.ringStart[r + 1] - 1;
            for (int i = first; i <= last; i++) {
                double dx = boundary.x[i == last ? first : i + 1] - boundary.x[i == first ? last : i - 1];
                double dy = boundary.y[i == last ? first : i + 1] - boundary.y[i == first ? last : i - 1];
                double perLength = 1 / (Math.sqrt(dx * dx + dy * dy) + Double.MIN_NORMAL);
                normals[2 * i] = (float) (dy * perLength);
                normals[2 * i + 1] = (float) (-dx * perLength);
            }
        }
        return normals;
    }

    /** The distance from a point to an edge that is about the nearest, positive outside the material. */
    public double distance(double x, double y) {
        cursor.edge = nearest[cell(x, y)];
        cursor.follow(x, y);
        return cursor.distance;
    }

    /** A sample that is nearest to a point, to within a cell. */
    public int sampleNear(double x, double y) {
        return nearest[cell(x, y)];
    }

    /** A quicker and rougher {@link #distance}: to the tangent at that sample, for a cell to either side. */
    public double distanceBy(int sample, double x, double y) {
        double dx = x - boundary.x[sample];
        double dy = y - boundary.y[sample];
        double across = dx * normals[2 * sample] + dy * normals[2 * sample + 1];
        double beyond = Math.abs(dx * normals[2 * sample + 1] - dy * normals[2 * sample]) - cellSide;
        return across + Math.copySign((beyond + Math.abs(beyond)) / 2, across);
    }

    private int cell(double x, double y) {
        int column = Math.max(0, Math.min(columns - 3, (int) ((x - box.minX()) * perCell)));
        int row = Math.max(0, Math.min(rows - 3, (int) ((y - box.minY()) * perCell)));
        return (row + 1) * columns + column + 1;
    }
}
