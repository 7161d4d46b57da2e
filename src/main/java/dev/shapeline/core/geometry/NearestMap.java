package dev.shapeline.core.geometry;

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
        float[] squared = new float[nearest.length];
        Arrays.fill(squared, Float.POSITIVE_INFINITY);
        for (int i = 0; i < boundary.x.length; i++) {
            int cell = cell(boundary.x[i], boundary.y[i]);
            offer(squared, cell, centreX(cell % columns), centreY(cell / columns), i);
        }
        for (int way = 1; way >= -1; way -= 2) {
            for (int row = way > 0 ? 1 : rows - 2; row > 0 && row < rows - 1; row += way) {
                for (int column = way > 0 ? 1 : columns - 2; column > 0 && column < columns - 1; column += way) {
                    int cell = row * columns + column;
                    offer(squared, cell, centreX(column), centreY(row), nearest[cell - way]);
                    for (int side = -1; side <= 1; side++) {
                        offer(squared, cell, centreX(column), centreY(row), nearest[cell - way * columns + side]);
                    }
                }
            }
        }
    }

    /** The distance from a point to an edge that is about the nearest, positive outside the material. */
    public double distance(double x, double y) {
        cursor.edge = nearest[cell(x, y)];
        cursor.follow(x, y);
        return cursor.distance;
    }

    /** The sample at which that edge starts. */
    public int sample() {
        return cursor.edge;
    }

    private void offer(float[] squared, int cell, double x, double y, int sample) {
        double dx = boundary.x[sample] - x;
        double dy = boundary.y[sample] - y;
        if (dx * dx + dy * dy < squared[cell]) {
            squared[cell] = (float) (dx * dx + dy * dy);
            nearest[cell] = sample;
        }
    }

    private double centreX(int column) {
        return box.minX() + (column - 0.5) / perCell;
    }

    private double centreY(int row) {
        return box.minY() + (row - 0.5) / perCell;
    }

    private int cell(double x, double y) {
        int column = Math.max(0, Math.min(columns - 3, (int) ((x - box.minX()) * perCell)));
        int row = Math.max(0, Math.min(rows - 3, (int) ((y - box.minY()) * perCell)));
        return (row + 1) * columns + column + 1;
    }
}
